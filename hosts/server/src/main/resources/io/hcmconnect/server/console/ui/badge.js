import {h} from '../lib/dom.js';
import {words} from '../lib/format.js';

const TONES = {
  good: ['healthy', 'complete', 'delivered', 'done', 'deleted', 'passed', 'accepted'],
  warn: ['attention', 'parked', 'in-doubt', 'waiting', 'held', 'would-be-parked', 'unknown', 'stalled', 'warning', 'refused', 'partly-done'],
  bad: ['broken', 'failing', 'failed', 'died'],
  busy: ['running', 'queued', 'started', 'checking'],
};
const LABELS = {
  attention: 'Needs attention',
  stalled: 'No progress',
  new: 'Not run yet',
  held: 'Held for approval',
  started: 'Started, not finished',
  'left-out-by-source-filter': 'Left out by the source’s filter',
  'left-out-by-flow-filter': 'Left out by the flow’s filter',
  'not-in-source': 'No such employee or record',
};

export function tone(status) {
  return Object.keys(TONES).find(name => TONES[name].includes(status)) ?? 'neutral';
}

export function badge(status) {
  return h(`span.badge.${tone(status)}`, LABELS[status] ?? words(status));
}
