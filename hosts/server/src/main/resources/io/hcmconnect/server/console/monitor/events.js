// The events that the source has pushed to a flow.
import {get, path, send} from '../lib/api.js';
import {h} from '../lib/dom.js';
import {number, time} from '../lib/format.js';
import {badge} from '../ui/badge.js';
import {formDialog} from '../ui/dialog.js';
import {pages} from '../ui/pages.js';
import {empty} from '../ui/states.js';
import {table} from '../ui/table.js';

const COLUMNS = [
  ['Event', event => [h('span', {title: event.type}, event.type.split('.').at(-1)), h('small', Object.entries(event.keys ?? {}).map(pair => pair.join(' ')).join(', '))], 'prose'],
  ['State', event => badge(event.state)],
  ['Received', event => [time(event.received), h('small', `from ${event.sender}`)]],
  ['Attempts', event => number(event.attempts), 'number'],
  ['Next attempt', event => time(event.nextAttempt)],
  ['Note', event => event.problem, 'prose'],
];

export function eventList(flow) {
  const giveUp = event => formDialog('Give up this event', 'Give up',
    h('p', 'It is not tried again, so nothing is sent for it. You can still send the employee by ID.'),
    () => send('DELETE', path`flows/${flow}/events?id=${event.id}`).then(list.reload));
  const action = event => event.state === 'waiting' && h('button.quiet', {onclick: () => giveUp(event)}, 'Give up');
  const list = pages(
    () => get(path`flows/${flow}/events`, {limit: 100}).then(({events}) => ({items: events})),
    events => table('Events', [...COLUMNS, [h('span.unseen', 'Action'), action, 'number']], events),
    () => empty('clock', 'No events yet', 'Those that the source pushes to this flow appear here.'));
  return list;
}
