import {h} from '../lib/dom.js';
import {relativeTime, time} from '../lib/format.js';
import {badge} from '../ui/badge.js';
import {isActive} from './job.js';

export function healthBadge({health, job, paused}) {
  if (isActive(job) && health !== 'stalled') {
    return badge(job.state);
  }
  return badge(paused && (health === 'healthy' || health === 'new') ? 'paused' : health);
}

/** When a flow runs next, or what it waits for. */
export function nextRun(flow) {
  if (flow.health === 'broken') {
    return 'Once mended';
  } else if (flow.paused) {
    return h('span.toned.warn', 'Paused');
  }
  return time(flow.retryAt ?? flow.nextRun, relativeTime) ?? (flow.events.length ? 'On an event' : 'On request');
}

/** Each tile is [label, value, detail, tone]. */
export function tiles(...entries) {
  return h('dl.tiles', entries.map(([label, value, detail, tone]) =>
    h('div.card.tile', {class: tone}, h('dt', label), h('dd', h('strong', value), h('small', detail)))));
}
