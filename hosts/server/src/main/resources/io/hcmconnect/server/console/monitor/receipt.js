// One run's receipt.
import {get, path} from '../lib/api.js';
import {h, refill} from '../lib/dom.js';
import {duration, fullTime, number, time, words} from '../lib/format.js';
import {badge, tone} from '../ui/badge.js';
import {heading} from '../ui/heading.js';
import {legend, shares} from './chart.js';
import {deliveredKinds, runKind} from './outcomes.js';
import {keptFiles} from './reissue.js';
import {tiles} from './tiles.js';
import {watch} from './watch.js';

export async function receiptPage({signal}, id) {
  const read = () => get(path`runs/${id}`);
  const body = h('div');
  const [first, {files}] = await Promise.all([read(), get(path`runs/${id}/files`)]);
  const kept = files.length > 0 && keptFiles(first, files);
  const show = run => refill(body, receipt(run));
  show(first);
  return h('div.stack', first.status === 'running' && watch(signal, first, read, show).notice, body, kept);
}

function receipt(run) {
  const {counts} = run;
  const flow = path`#/flows/${run.flow}`;
  const facts = [
    ['Kind', runKind(run)],
    ['Triggered by', run.caller ? `${run.caller} (${run.trigger})` : words(run.trigger)],
    ['Started', time(run.started, fullTime)],
    ['Window', readWindow(run)],
    ['Took', counts ? duration(run.millis) : 'Unknown'],
    ['Requests', counts ? number(run.requests) : 'Unknown'],
  ];
  return h('div.stack',
    heading({back: [run.flow, flow], title: `Run ${run.run}`, status: badge(run.status)}),
    run.failure && h(`p.note.${tone(run.status)}`, run.failure),
    counts && countTiles(counts, flow),
    run.warnings.length > 0 && h('div.note.warn', h('ul', {'aria-label': 'Warnings'}, run.warnings.map(warning => h('li', warning)))),
    h('section.card.padded.stack',
      h('div.row.spread', h('h2', 'Receipt'), counts && legend([run])),
      counts && shares(counts),
      h('dl.facts', facts.map(([name, value]) => [h('dt', name), h('dd', value)])),
      h('pre', run.summary)));
}

function countTiles(counts, flow) {
  return tiles(...[
    ['Read', number(counts.read), 'From the source'],
    ['Delivered', number(counts.delivered), deliveredKinds(counts) || 'Taken by the target'],
    ['Unchanged', number(counts.unchanged), 'The target had them'],
    ['Filtered', number(counts.filtered), 'Left out by the flow'],
    counts.waiting > 0 && ['Waiting', number(counts.waiting), 'Not ready, or not finished'],
    counts.held > 0 && ['Held', number(counts.held), h('a', {href: `${flow}/held`}, 'See what is held now'), 'warn'],
    counts.notFound > 0 && ['Not found', number(counts.notFound), 'In the source or the target', 'warn'],
    ['Parked', number(counts.parked),
      counts.parked ? h('a', {href: `${flow}/parked`}, 'See what is parked now') : 'Nothing was set aside', counts.parked > 0 && 'warn'],
  ].filter(Boolean));
}

function readWindow({from, through}) {
  if (from) {
    return ['From ', time(from, fullTime), through && [' through ', time(through, fullTime)]];
  }
  return through ? ['Everything through ', time(through, fullTime)] : 'None: it read the records as they were';
}
