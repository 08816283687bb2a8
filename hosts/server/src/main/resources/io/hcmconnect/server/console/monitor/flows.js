// The first page: every flow, and how it is doing.
import {get, path} from '../lib/api.js';
import {h, refill} from '../lib/dom.js';
import {count, duration, number, relativeTime, time} from '../lib/format.js';
import {heading} from '../ui/heading.js';
import {icon} from '../ui/icon.js';
import {empty} from '../ui/states.js';
import {table} from '../ui/table.js';
import {sparkline} from './chart.js';
import {healthBadge, nextRun, tiles} from './tiles.js';
import {watch} from './watch.js';

const COLUMNS = [
  ['Flow', flow => [h('a', {href: path`#/flows/${flow.id}`}, flow.name), h('small', flow.mistakes[0]?.problem ?? (flow.failedRun ?? flow.heldRun)?.failure ?? flow.description)], 'prose'],
  ['Health', flow => [
    healthBadge(flow),
    flow.job?.elapsedMillis >= 1000 && h('small', `Running for ${duration(flow.job.elapsedMillis)}`),
    flow.overdue && h('small.toned.warn', 'Overdue'),
    flow.parked > 0 && h('small', h('a.toned.warn', {href: path`#/flows/${flow.id}/parked`}, `${number(flow.parked)} parked`)),
  ]],
  ['Recent runs', flow => flow.recent.length ? sparkline(flow.recent) : null, 'optional'],
  ['Last run', ({lastRun}) => lastRun && [
    time(lastRun.started, relativeTime),
    h('small', lastRun.status === 'complete' ? `${number(lastRun.counts.delivered)} delivered` : lastRun.status),
  ]],
  ['Next run', flow => h(flow.nextRun || flow.paused ? 'span' : 'span.muted', nextRun(flow))],
  ['Watermark', flow => time(flow.watermark)],
];

export async function flowsPage({user, signal}) {
  const read = () => get('flows');
  const create = () => user.role === 'builder' && h('a.button.primary', {href: '#/build'}, icon('plus'), 'New flow');
  const body = h('div.stack');
  const show = ({flows}) => refill(body, flows.length
    ? [summary(flows), h('div.card', table('Flows', COLUMNS, flows))]
    : h('div.card', empty('flow', 'No flows yet',
      'A flow reads from Workday, SuccessFactors or a file, and delivers to another system. A builder can make one.', create())));
  const first = await read();
  show(first);
  return h('div.stack', heading({title: 'Flows', actions: create()}), watch(signal, first, read, show).notice, body);
}

function summary(flows) {
  const having = (...healths) => flows.filter(flow => healths.includes(flow.health));
  const names = some => some.slice(0, 2).map(flow => flow.name).join(', ') + (some.length > 2 ? ' and more' : '');
  const failing = having('failing', 'broken');
  const held = flows.filter(flow => flow.heldRun);
  const parking = flows.filter(flow => flow.parked);
  const [next] = flows.filter(flow => flow.nextRun && !flow.paused).sort((one, other) => new Date(one.nextRun) - new Date(other.nextRun));
  return tiles(
    ['Healthy', number(having('healthy').filter(flow => !flow.paused).length), `of ${count(flows.length, 'flow')}`],
    ['Failing', number(failing.length), names(failing) || 'Nothing has failed', failing.length > 0 && 'bad'],
    ['Held', number(held.length), names(held) || 'Nothing awaits approval', held.length > 0 && 'warn'],
    ['Parked records', number(parking.reduce((sum, flow) => sum + flow.parked, 0)), names(parking) || 'Nothing is set aside', parking.length > 0 && 'warn'],
    ['Next run', next ? time(next.nextRun, relativeTime) : '–', next?.name ?? 'Nothing is scheduled']);
}
