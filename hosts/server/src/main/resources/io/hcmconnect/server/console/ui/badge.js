import {h} from '../lib/dom.js';
import {words} from '../lib/format.js';

const TONES = {
  good: ['healthy', 'complete', 'delivered', 'done', 'deleted'],
  warn: ['attention', 'parked', 'in-doubt', 'waiting'],
  bad: ['broken', 'failing', 'failed', 'died'],
  busy: ['running', 'queued'],
};
const LABELS = {attention: 'Needs attention', new: 'Not run yet'};

export function tone(status) {
  return Object.keys(TONES).find(name => TONES[name].includes(status)) ?? 'neutral';
}

export function badge(status) {
  return h(`span.badge.${tone(status)}`, LABELS[status] ?? words(status));
}
