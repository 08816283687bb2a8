// The live progress of a run, and then its report.
import {get, path, send} from '../lib/api.js';
import {h, refill} from '../lib/dom.js';
import {count, duration, number} from '../lib/format.js';
import {badge, tone} from '../ui/badge.js';
import {formDialog} from '../ui/dialog.js';
import {icon, iconButton} from '../ui/icon.js';
import {table} from '../ui/table.js';
import {deliveredKinds, undelivered} from './outcomes.js';

const EVERY = 400;
const TITLES = {
  queued: 'Waiting for its turn',
  running: 'Running',
  complete: 'Finished',
  parked: 'Finished, but not everything was delivered',
  held: 'The run is held for approval',
  failed: 'The run failed',
  stopped: 'The run was stopped',
};

export const isActive = job => job?.state === 'queued' || job?.state === 'running';

/** The panel's refresh() draws it again. stillOwed() may give a reason why a job that went well is not the end of it. */
export function jobPanel(first, signal, ended, stillOwed = () => {}) {
  const panel = h('section', {'aria-label': 'Progress', 'data-job': first.id});
  const title = h('h2', {'aria-live': 'polite'});
  const [control, body, outcomes] = [h('span'), h('div.stack.tight'), h('div.scroll')];
  const meter = h('progress', {'aria-label': 'Records read'});
  const stop = () => formDialog('Stop the run', 'Stop',
    h('p', 'What has been delivered stays delivered. The next run takes up the rest, so nothing is lost.'),
    () => send('DELETE', path`jobs/${first.id}`));
  const dismiss = () => {
    panel.closest('main').focus({preventScroll: true});
    panel.remove();
  };
  control.append(h('button', {onclick: stop}, icon('stop'), 'Stop'));
  panel.append(h('div.padded.stack.tight', h('div.row.spread', title, control), meter, body));

  function headline(job) {
    const owed = job.state === 'complete' && stillOwed();
    const text = owed ? `Finished, but ${owed}` : TITLES[job.stopped ? 'stopped' : job.state];
    panel.className = `card job ${owed || job.silentMillis ? 'warn' : tone(job.state)}`;
    if (title.textContent !== text) {
      title.textContent = text;
    }
  }

  function show(job, error) {
    panel.refresh = () => headline(job);
    headline(job);
    if (job.expected) {
      Object.assign(meter, {max: job.expected, value: job.read});
    }
    refill(body, isActive(job) ? progress(job) : report(job), error && h('p.note.warn', `Progress is unknown. ${error.message}`));
    if (isActive(job) && error?.status !== 404) {
      setTimeout(() => signal.aborted || get(path`jobs/${job.id}`).then(show, failure => show(job, failure)), EVERY);
      return;
    }
    meter.remove();
    refill(control, iconButton('close', 'Dismiss', dismiss));
    if (job.employees.length || job.parked.length) {
      panel.append(refill(outcomes, job.employees.length ? employeeTable(job.employees) : rejectedTable(job.parked)));
    }
    ended();
  }

  show(first);
  return panel;
}

function progress({read, expected, elapsedMillis, silentMillis}) {
  return [
    h('p.muted', expected ? `${number(read)} of ${count(expected, 'record')} read` : `${count(read, 'record')} read`,
      elapsedMillis >= 1000 && ` in ${duration(elapsedMillis)}`),
    silentMillis && h('p.toned', `No record has been read for ${duration(silentMillis)}. The source or the target is slow, or silent.`),
  ];
}

function report(job) {
  return [
    job.error && h(`p.note.${tone(job.state)}`, job.error),
    job.receipts.map(run => h('p', (!run.failure || run.status === 'held') && `${outcome(run)} `, h('a', {href: `#/runs/${run.run}`}, 'See the receipt'))),
    job.notices.map(notice => h('p.note.warn', notice)),
  ];
}

function outcome({counts, millis}) {
  const [kinds, rest] = [deliveredKinds(counts), undelivered(counts)];
  return `${count(counts.read, 'record')} read in ${duration(millis)}: ${number(counts.delivered)} delivered`
    + `${kinds && ` (${kinds})`}${rest && `, ${rest}`}.`;
}

function employeeTable(employees) {
  const rows = employees.flatMap(({id, problem, records}) => [
    ...problem ? [{id, reason: problem}] : [],
    ...records.map(record => ({id, ...record})),
  ]);
  return table('Employees', [
    ['Employee', row => h('code', row.id)],
    ['Outcome', row => row.status ? badge(row.status) : h('span.badge.warn', 'Not sent')],
    ['Reason', row => row.reason, 'prose'],
  ], rows);
}

export function rejectedTable(records) {
  return table('Parked records', [['Parked', ({key, name = key}) => name && h('code', name)], ['Reason', ({reason}) => reason, 'prose']], records);
}
