// The first rows of the draft, or what its next run would do, as the target would get them.
import {fill, h} from '../lib/dom.js';
import {stringifyExact} from '../lib/exact.js';
import {count, number} from '../lib/format.js';
import {rejectedTable} from '../monitor/job.js';
import {undelivered} from '../monitor/outcomes.js';
import {field, input} from '../ui/form.js';
import {icon} from '../ui/icon.js';
import {empty, region} from '../ui/states.js';
import {table} from '../ui/table.js';
import {tabs} from '../ui/tabs.js';
import {more} from './controls.js';

const COLUMNS = 100;

export function previewCard(draft) {
  const title = h('h2', 'Preview');
  const stale = h('span.badge.warn', {hidden: true}, 'Out of date');
  const params = h('div.padded', {hidden: true});
  const body = fill(region(), h('p.padded.muted', 'Preview shows the first rows as the target would get them. A dry run tries the next run on every record, and checks the target. Neither sends anything.'));
  let asked = false;
  let paramNames = '';

  const button = (question, label, symbol) => h('button', {onclick: async () => {
    title.textContent = label;
    [asked, stale.hidden] = [true, true];
    await body.load(async () => result(await draft.ask(question), question === 'dry-run', draft.get('target.connection') !== undefined));
    body.scrollIntoView({block: 'nearest'});
  }}, icon(symbol), label);

  function showParams() {
    const names = draft.get('params') instanceof Map ? [...draft.get('params').keys()] : [];
    if (names.join() === paramNames) {
      return;
    }
    paramNames = names.join();
    draft.params.clear();
    params.hidden = !names.length;
    fill(params, more('Try other parameter values', false, h('div.columns', names.map(name => field(name, input('', text => {
      if (text) {
        draft.params.set(name, text);
      } else {
        draft.params.delete(name);
      }
      draft.recheck();
    }))))));
  }

  draft.addEventListener('change', () => stale.hidden = !asked);
  draft.addEventListener('checked', showParams);
  return h('section.card.preview',
    h('div.card-head.row.spread', h('div.row', title, stale), h('div.row', button('preview', 'Preview', 'table'), button('dry-run', 'Dry run', 'play'))),
    params, body);
}

/** A table or a directory is given rows. Any other target is given text, which is then shown first. */
function result({columns, rows, table: cells, counts, held, failures, limited, parked, notices, reads, writes}, whole, takesRows) {
  const [titles, ...lines] = cells ?? [columns, ...rows.map(row => columns.map(name => row.get(name)))];
  const views = tabs('tabs', 'Result', [
    {id: 'rows', label: `Rows (${number(lines.length)})`, content: () => rowTable(titles, lines)},
    writes && {id: 'writes', label: 'Sent to the target', content: () => plan(writes, 'Nothing would be sent.')},
    parked.length > 0 && {id: 'parked', label: `Bad records (${number(counts.parked)})`, content: () => rejectedTable(parked)},
    {id: 'reads', label: 'Requests to the source', content: () => plan(reads, 'No requests.')},
  ].filter(Boolean));
  views.select(!lines.length && parked.length ? 'parked' : writes && lines.length && !cells && !takesRows ? 'writes' : 'rows');
  const outcomes = undelivered(counts);
  return [
    h('div.padded.stack.tight.verdict', {role: 'status'},
      failures.length > 0 && h('div.note.bad', h('b', 'The run would fail.'), failures.map(text => h('p', text))),
      held && h('p.note.warn', h('b', 'The run would be held. '), held),
      notices.map(notice => h('p.note.warn', notice)),
      !writes && h('p.note.busy', 'The target is not ready, so these are the rows as a CSV file would have them.'),
      h('small',
        `${count(counts.read, 'record')} read`, outcomes && `, ${outcomes}`, '. ',
        whole && !failures.length && `${number(counts.delivered)} would be sent. `,
        limited && 'A run reads on, which can add to a file’s columns and totals; a dry run does too. ',
        titles.length > COLUMNS && `The first ${COLUMNS} of ${number(titles.length)} columns are shown. `, 'Nothing was sent.')),
    views.list, views.panel,
  ];
}

function rowTable(titles, lines) {
  if (!lines.length) {
    return empty('table', 'No rows', 'Nothing matches, or nothing needs to be sent.');
  }
  const element = table('Rows', titles.slice(0, COLUMNS).map((title, index) => [title, line => cell(line[index])]), lines);
  element.classList.add('rows');
  return element;
}

function cell(value) {
  if (value == null) {
    return null;
  }
  const text = typeof value === 'string' ? value : stringifyExact(value);
  return h(value instanceof Map || Array.isArray(value) ? 'code' : 'span', {title: text.length > 40 && text}, text);
}

function plan({requests, notes}, none) {
  return h('div.padded.stack.tight.scroll.rows', {tabindex: 0},
    requests.map(({line, body}) => h('div.message', h('code', line), body && h('pre', {tabindex: body.includes('\n') && 0, class: body.includes('\n') && 'file'}, body))),
    notes.map(note => h('p.muted', note)),
    !requests.length && !notes.length && h('p.muted', none));
}
