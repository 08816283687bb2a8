// What became of single records: those that are parked, and any that is looked up.
import {get, path} from '../lib/api.js';
import {fill, h} from '../lib/dom.js';
import {time} from '../lib/format.js';
import {badge} from '../ui/badge.js';
import {field, input} from '../ui/form.js';
import {icon} from '../ui/icon.js';
import {pages} from '../ui/pages.js';
import {empty, region} from '../ui/states.js';
import {table} from '../ui/table.js';

const MEANINGS = {
  delivered: 'The target has it.',
  unchanged: 'The target already had this version.',
  deleted: 'The target was told to remove it.',
  filtered: 'The flow’s filter left it out.',
  excluded: 'It is gone, or does not match the source’s filter.',
  held: 'The brake keeps it back until the run is approved.',
  started: 'The target has accepted it and has not finished, as when a process awaits approval.',
  'in-doubt': 'A run stopped while sending it. The next run sends it again.',
  waiting: 'It is not ready. Each run reads it again.',
  done: 'It is done, and is not touched again.',
};

const HELD = [
  ['Employee', record => h('code', record.name)],
  ['What would happen', record => record.reason, 'prose wide'],
  ['Last sent', record => time(record.lastDelivered) ?? h('span.muted', 'Never')],
];

export function parkedList(flow, sendAgain) {
  return recordPages(flow, 'parked', records => recordTable('Parked records', records.map(recorded), sendAgain),
    () => empty('check', 'Nothing is parked', 'A record that cannot be delivered waits here, with the reason.'));
}

export function heldList(flow) {
  return recordPages(flow, 'held', records => table('Held records', HELD, records),
    () => empty('table', 'No records are listed', 'Held deletes and emptied fields are listed here. A file is held whole, and is not.'));
}

function recordPages(flow, list, render, none) {
  return pages(
    after => get(path`flows/${flow}/${list}`, {after, limit: 25}).then(page => ({...page, items: page.records})), render, none);
}

const recorded = record => ({name: record.name, finding: 'as-recorded', reason: record.reason, record});

export function lookUp(flow, sendAgain) {
  const box = h('input', {type: 'search', required: true, autocomplete: 'off'});
  const answer = fill(region(), empty('search', 'Why was someone sent, or not?', 'Give an ID. The source is asked, and nothing is sent.'));
  const params = {};
  const inputs = flow.params.filter(param => !param.default).map(({name}) =>
    field(name, input('', text => params[`params.${name}`] = text, {required: true})));
  let key;
  const reload = () => key && answer.load(async () => {
    const {answers, problem} = await get(path`flows/${flow.id}/why`, {key, ...params});
    return [problem && h('div.padded', h('p.note.warn', problem)), recordTable('Records', answers, sendAgain)];
  });
  const onsubmit = event => {
    event.preventDefault();
    key = box.value.trim();
    reload();
  };
  answer.ariaLive = 'polite';
  return Object.assign(
    h('div', h('form.padded.row.lookup', {onsubmit}, field('Employee ID or record key', box), inputs, h('button', icon('search'), 'Look up')), answer),
    {reload});
}

/** Each answer is {name, finding, reason, record}, and lacks the record if no run has read it. */
function recordTable(label, answers, sendAgain) {
  const status = ({finding, record}) => finding === 'as-recorded' ? record.status : finding;
  const send = id => h('button.quiet.accent', {'aria-label': `Send ${id} again`, onclick: () => sendAgain([id])}, icon('send'), 'Send again');
  return table(label, [
    ['Employee', ({name, record}) => [h('code', name), record?.announcement && h('small', 'Announcement')]],
    ['Status', answer => badge(status(answer))],
    ['Reason', answer => answer.reason ?? MEANINGS[status(answer)], 'prose'],
    ['Last read', ({record}) => record
      ? [time(record.time), h('small', h('a', {href: `#/runs/${record.run}`}, `Run ${record.run}`))]
      : h('span.muted', 'Never')],
    ['Last sent', ({record}) => time(record?.lastDelivered) ?? h('span.muted', 'Never')],
    ...sendAgain ? [[h('span.unseen', 'Action'),
      ({name, finding, record}) => (record || finding === 'not-sent-yet') && send(record?.employeeId ?? name), 'number']] : [],
  ], answers);
}
