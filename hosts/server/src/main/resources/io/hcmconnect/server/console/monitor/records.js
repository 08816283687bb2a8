// What became of single records: those that are parked, and any that is looked up.
import {get, path} from '../lib/api.js';
import {fill, h} from '../lib/dom.js';
import {time} from '../lib/format.js';
import {badge} from '../ui/badge.js';
import {field} from '../ui/form.js';
import {icon} from '../ui/icon.js';
import {pages} from '../ui/pages.js';
import {empty, region} from '../ui/states.js';
import {table} from '../ui/table.js';

const MEANINGS = {
  delivered: 'The target has it.',
  unchanged: 'The target already had this version.',
  deleted: 'The target was told to remove it.',
  filtered: 'The flow’s filter left it out.',
  'in-doubt': 'A run stopped while sending it. The next run sends it again.',
  waiting: 'It is not ready. Each run reads it again.',
  done: 'It is done, and is not touched again.',
};

export function parkedList(flow, sendAgain) {
  return pages(
    after => get(path`flows/${flow}/parked`, {after, limit: 25}).then(page => ({...page, items: page.records})),
    records => recordTable('Parked records', records, sendAgain),
    () => empty('check', 'Nothing is parked', 'A record that cannot be delivered waits here, with the reason.'));
}

export function lookUp(flow, sendAgain) {
  const box = h('input', {type: 'search', required: true, autocomplete: 'off'});
  const answer = fill(region(), empty('search', 'Why was someone sent, or not?', 'Give an ID to see what the flow last did with it.'));
  let key;
  const restart = () => key && answer.load(async () => {
    const {records} = await get(path`flows/${flow}/why`, {key});
    return records.length ? recordTable('Records', records, sendAgain) : empty('search', `No run has read ${key}`,
      'Check the ID, with its leading zeros. The source’s filter may leave this employee out.',
      h('button', {onclick: () => sendAgain([key])}, icon('send'), 'Try to send'));
  });
  const onsubmit = event => {
    event.preventDefault();
    key = box.value.trim();
    restart();
  };
  answer.ariaLive = 'polite';
  return Object.assign(
    h('div', h('form.padded.row.lookup', {onsubmit}, field('Employee ID or record key', box), h('button', icon('search'), 'Look up')), answer),
    {restart});
}

function recordTable(label, records, sendAgain) {
  const id = record => record.employeeId ?? record.key;
  return table(label, [
    ['Employee', record => [
      h('code', id(record)),
      record.key !== id(record) && h('small', record.key),
      record.announcement && h('small', 'Announcement'),
    ]],
    ['Status', record => badge(record.status)],
    ['Reason', record => record.reason ?? MEANINGS[record.status], 'prose'],
    ['When', record => [time(record.time), h('small', h('a', {href: `#/runs/${record.run}`}, `Run ${record.run}`))]],
    ['Last delivered', record => time(record.lastDelivered) ?? h('span.muted', 'Never')],
    [h('span.unseen', 'Action'), record => h('button.quiet.accent',
      {'aria-label': `Send ${id(record)} again`, onclick: () => sendAgain([id(record)])}, icon('send'), 'Send again'), 'number'],
  ], records);
}
