// The events that the source has pushed to a flow.
import {get, path} from '../lib/api.js';
import {h} from '../lib/dom.js';
import {number, time} from '../lib/format.js';
import {badge} from '../ui/badge.js';
import {pages} from '../ui/pages.js';
import {empty} from '../ui/states.js';
import {table} from '../ui/table.js';

const COLUMNS = [
  ['Event', event => [event.type, h('small', Object.entries(event.keys ?? {}).map(pair => pair.join(' ')).join(', '))], 'prose'],
  ['State', event => badge(event.state)],
  ['Received', event => [time(event.received), h('small', `from ${event.sender}`)]],
  ['Attempts', event => number(event.attempts), 'number'],
  ['Next attempt', event => time(event.nextAttempt)],
  ['Problem', event => event.problem, 'prose'],
];

export function eventList(flow) {
  return pages(
    () => get(path`flows/${flow}/events`, {limit: 100}).then(({events}) => ({items: events})),
    events => table('Events', COLUMNS, events),
    () => empty('clock', 'No events yet', 'Those that the source pushes to this flow appear here.'));
}
