// One run's receipt.
import {get, path} from '../lib/api.js';
import {h, refill} from '../lib/dom.js';
import {duration, fullTime, number, time, words} from '../lib/format.js';
import {badge} from '../ui/badge.js';
import {heading} from '../ui/heading.js';
import {legend, shares} from './chart.js';
import {tiles} from './tiles.js';
import {watch} from './watch.js';

export async function receiptPage({signal}, id) {
  const read = () => get(path`runs/${id}`);
  const body = h('div');
  const show = run => refill(body, receipt(run));
  const first = await read();
  show(first);
  return h('div.stack', first.status === 'running' && watch(signal, first, read, show).notice, body);
}

function receipt(run) {
  const {counts} = run;
  const flow = path`#/flows/${run.flow}`;
  const facts = [
    ['Kind', words(run.kind)],
    ['Triggered by', run.caller ? `${run.caller} (${run.trigger})` : words(run.trigger)],
    ['Started', time(run.started, fullTime)],
    ['Window', readWindow(run)],
    ['Took', duration(run.millis)],
    ['Requests', number(run.requests)],
  ];
  return h('div.stack',
    heading({back: [run.flow, flow], title: `Run ${run.run}`, status: badge(run.status)}),
    run.failure && h('p.note.bad', run.failure),
    tiles(
      ['Read', number(counts.read), 'From the source'],
      ['Delivered', number(counts.delivered), 'Taken by the target'],
      ['Unchanged', number(counts.unchanged), 'The target had them'],
      ['Filtered', number(counts.filtered), 'Left out by the flow'],
      ['Parked', number(counts.parked),
        counts.parked ? h('a', {href: `${flow}/parked`}, 'See what is parked now') : 'Nothing was set aside', counts.parked > 0 && 'warn']),
    h('section.card.padded.stack',
      h('div.row.spread', h('h2', 'Receipt'), legend()),
      shares(counts),
      h('dl.facts', facts.map(([name, value]) => [h('dt', name), h('dd', value)])),
      h('pre', run.summary)));
}

function readWindow({from, through}) {
  if (from) {
    return ['From ', time(from, fullTime), through && [' through ', time(through, fullTime)]];
  }
  return through ? ['Everything through ', time(through, fullTime)] : 'None: it read the records as they were';
}
