import {h} from '../lib/dom.js';
import {relativeTime, time} from '../lib/format.js';

/** When a flow runs next, or what it waits for. */
export function nextRun(flow) {
  if (flow.health === 'broken') {
    return 'Once mended';
  }
  return time(flow.nextRun, relativeTime) ?? (flow.events.length ? 'On an event' : 'On request');
}

/** Each tile is [label, value, detail, tone]. */
export function tiles(...entries) {
  return h('dl.tiles', entries.map(([label, value, detail, tone]) =>
    h('div.card.tile', {class: tone}, h('dt', label), h('dd', h('strong', value), h('small', detail)))));
}
