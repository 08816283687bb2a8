// Receipts, newest first.
import {get, path} from '../lib/api.js';
import {h} from '../lib/dom.js';
import {duration, number, time, words} from '../lib/format.js';
import {badge} from '../ui/badge.js';
import {heading} from '../ui/heading.js';
import {icon} from '../ui/icon.js';
import {pages} from '../ui/pages.js';
import {empty} from '../ui/states.js';
import {table} from '../ui/table.js';
import {deliveredKinds, listed, runKind} from './outcomes.js';

export function runsPage() {
  const list = runList();
  return h('div.stack',
    heading({title: 'Runs', actions: h('button', {onclick: list.restart}, icon('retry'), 'Refresh')}),
    h('div.card', list));
}

/** Of one flow, or of all. */
export function runList(flow) {
  const columns = [
    ['Run', run => h('a', {href: `#/runs/${run.run}`, 'aria-label': `Run ${run.run}`}, `#${run.run}`)],
    ...flow ? [] : [['Flow', run => h('a', {href: path`#/flows/${run.flow}`}, run.flow)]],
    ['Status', run => badge(run.status)],
    ['Started', run => time(run.started)],
    ['Kind', run => runKind(run)],
    ['Triggered by', run => run.caller ?? h('span.muted', words(run.trigger))],
    ['Read', ({counts}) => counts ? number(counts.read) : h('span.muted', 'Unknown'), 'number'],
    ['Delivered', ({counts}) => counts
      ? [number(counts.delivered), h('small', deliveredKinds(counts))]
      : h('span.muted', 'Unknown'), 'number'],
    ['Not sent', ({counts}) => counts && h('span.toned.warn', listed(counts, ['parked', 'held', 'waiting', 'notFound']))],
    ['Took', run => duration(run.millis), 'number'],
  ];
  return pages(
    before => get(flow ? path`flows/${flow}/runs` : 'runs', {before, limit: 25}).then(({runs, next}) => ({items: runs, next})),
    runs => table('Runs', columns, runs),
    () => empty('clock', 'No runs yet', 'Each run leaves a receipt here: what it read, what it delivered, and who asked.'));
}
