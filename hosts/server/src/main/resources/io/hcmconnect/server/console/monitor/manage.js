// What changes a flow itself. Each promises a result once it is done, or nothing if the user thinks better of it.
import {path, post, send} from '../lib/api.js';
import {h} from '../lib/dom.js';
import {count} from '../lib/format.js';
import {formDialog} from '../ui/dialog.js';
import {field, input} from '../ui/form.js';

export function pause(flow) {
  return formDialog(`Pause ${flow.name}`, 'Pause',
    h('p', 'It runs on no schedule and no event until it is resumed. Events wait, and you can still run it by hand.'),
    () => send('PUT', path`flows/${flow.id}/pause`));
}

export function resume(flow) {
  return formDialog(`Resume ${flow.name}`, 'Resume',
    h('p', 'The events that waited run now, and the schedule at its next time.'),
    () => send('DELETE', path`flows/${flow.id}/pause`));
}

export function rename(flow) {
  const name = input(flow.name, () => {}, {required: true, onfocus: () => name.select()});
  return formDialog(`Rename ${flow.name}`, 'Rename', [
    field('New name', name, 'Letters, digits, dots, hyphens and underscores.'),
    h('p', 'Its receipts, schedule, waiting events and record of what was sent go with it, so nothing is sent again.'),
    h('p.muted', 'Applications that start it must use the new name. Events are also taken under the old one.'),
  ], () => post(path`flows/${flow.id}/rename`, {name: name.value}));
}

export function remove(flow) {
  const owed = [flow.parked && count(flow.parked, 'parked record'), flow.waitingEvents && count(flow.waitingEvents, 'waiting event')].filter(Boolean);
  return formDialog(`Delete ${flow.name}`, h('button.primary.danger', 'Delete the flow'), [
    h('p', 'It stops for good. What it has delivered stays in the target, and its receipts stay under Runs.'),
    owed.length > 0 && h('p.note.warn', `${owed.join(' and ')} will not be sent.`),
    h('p.muted', 'A new flow starts from nothing, even under the same name.'),
  ], () => send('DELETE', path`flows/${flow.id}`));
}
