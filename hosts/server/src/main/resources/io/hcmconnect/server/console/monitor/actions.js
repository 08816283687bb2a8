// Each action asks first, and promises the job that it started, or nothing.
import {path, post} from '../lib/api.js';
import {h, uniqueId} from '../lib/dom.js';
import {count} from '../lib/format.js';
import {formDialog} from '../ui/dialog.js';
import {check, field, input} from '../ui/form.js';
import {icon} from '../ui/icon.js';
import {heldList} from './records.js';

const MODES = [
  ['run', 'As usual', 'What the schedule would do.'],
  ['reconcile', 'Reconcile', 'Also compare a full read with what was delivered, and send the differences.'],
  ['send-all', 'Send everything again', 'Also what has not changed, as after the target has lost its data.'],
  ['new-baseline', 'New baseline', 'Start again from a full read, after the query has changed.'],
];

export function route({source, target}) {
  return h('p.route', h('span.end', source), icon('arrow'), h('span.unseen', 'to'), h('span.end', target));
}

export function runNow(flow) {
  const kind = kindOfRun('run');
  return start(flow, 'runs', `Run ${flow.name}`, 'Run', () => ({mode: kind.mode}), [route(flow), kind.field]);
}

/** The approval names the run that the user has read about, even if a later one has been held meanwhile. */
export function approve(flow, {run, failure, kind: held}) {
  const kind = kindOfRun(held === 'reconciliation' ? 'reconcile' : 'run');
  const reason = input('', () => {}, {maxlength: 500});
  return start(flow, 'runs', `Approve run ${run}`, 'Approve and run', () => ({mode: kind.mode, approve: run, ...reason.value && {reason: reason.value}}), [
    h('p.note.warn', failure),
    h('div.card.review', heldList(flow.id)),
    h('p', 'The flow runs now, and this very set of changes goes. If the source has come to say something else, it is held again.'),
    field('Reason', reason, 'Optional. It is kept under Activity, with your name.'),
    kind.field,
  ]);
}

function kindOfRun(mode) {
  const name = uniqueId();
  const kind = {mode};
  kind.field = h('details', h('summary', 'Kind of run'), h('div.stack.tight', MODES.map(([value, label, hint]) =>
    check(label, hint, {type: 'radio', name, checked: value === kind.mode, onchange: () => kind.mode = value}))));
  return kind;
}

export function resend(flow, ids) {
  const box = h('textarea.code', {rows: 3, required: true, spellcheck: 'false', value: ids.join('\n')});
  // A record's own key may have a comma or a space in it.
  const body = () => ({ids: box.value === ids.join('\n') ? ids : parseIds(box.value)});
  return start(flow, 'resend', 'Send employees again', 'Send', body,
    field('Employee IDs', box, 'Separate them by lines, spaces or commas; put one that has a space in "quotes". Each is read afresh from the source.'));
}

/** `7, 8 userId = 9 "van Dam"` has four. */
function parseIds(text) {
  return [...text.replaceAll(/ *= */g, '=').matchAll(/(?:"[^"\n]*"|[^\s,;"])+/g)].map(([id]) => id.replaceAll('"', ''));
}

export function retry(flow) {
  const events = flow.waitingEvents ? ` and ${count(flow.waitingEvents, 'waiting event')}` : '';
  return start(flow, 'retry', 'Retry what is parked', 'Retry', () => ({}),
    h('p', `This reads ${count(flow.parked, 'parked record')}${events} again, and delivers what is now right.`));
}

function start(flow, resource, title, action, body, fields) {
  const params = new Map();
  const inputs = flow.params.map(({name, type, default: usual}) => field(name,
    input('', text => text ? params.set(name, text) : params.delete(name), {placeholder: usual, required: !usual}),
    usual ? `Leave it empty for ${usual}.` : `Required: ${type}.`));
  return formDialog(title, action, [fields, inputs],
    () => post(path`flows/${flow.id}/${resource}`, {...body(), params, wait: false}));
}
