// Searchable lists of objects, fields and pick-list values. The server searches, and gives a page at a time.
import {get} from '../lib/api.js';
import {fill, h} from '../lib/dom.js';
import {dialog} from '../ui/dialog.js';
import {field as labelled, input} from '../ui/form.js';
import {icon} from '../ui/icon.js';
import {pages} from '../ui/pages.js';
import {empty} from '../ui/states.js';
import {more} from './controls.js';

const PAGE = 50;
const PAUSE = 200;

/** below(page) gives what stands under the list. */
function finder({resource, property, noun, query, entry, above, below}) {
  const foot = h('footer');
  let timer;
  const box = input('', () => {
    clearTimeout(timer);
    timer = setTimeout(list.restart, PAUSE);
  }, {type: 'search', placeholder: `Search ${noun}`, 'aria-label': `Search ${noun}`});
  const read = async (offset = 0) => {
    const page = await get(resource, {...query, search: box.value.trim(), offset, limit: PAGE});
    fill(foot, below?.(page));
    return {items: page[property], total: page.total, next: offset + PAGE < page.total ? offset + PAGE : undefined};
  };
  const list = pages(read,
    items => h('ul', {'aria-label': noun}, items.map(item => h('li', entry(item)))),
    () => box.value.trim() ? empty('search', `No ${noun} match`, 'Try fewer letters.') : empty('table', `No ${noun} can be used here`));
  return Object.assign(h('div.finder', h('header', box, above), list, foot), {box, list});
}

const TYPES = {boolean: 'yes or no', integer: 'whole number', decimal: 'number', 'local-date-time': 'date and time', instant: 'moment'};

/** A label shows only if it says more than the name. */
function describe(name, label = '', ...tags) {
  const letters = text => text.replace(/[\s_-]/g, '').toLowerCase();
  return [h('b', name), h('small', {title: label}, letters(label) !== letters(name) && label), tags.filter(Boolean).map(tag => h('span.tag', tag))];
}

/** Offers what can stand at one end of a flow. picked gets {name, options}. */
export function objectFinder(connection, end, picked) {
  let forms;
  return finder({
    resource: 'objects',
    property: 'objects',
    noun: 'objects',
    query: {connection, for: end},
    entry: ({name, label, category}) => h('button.entry', {onclick: () => picked({name})}, describe(name, label, category)),
    below: ({unlisted, total, problem}) => forms ??= [problem && h('p.small.muted', problem), unlisted.map(kind => namingForm(kind, total === 0, picked))],
  });
}

/** For what no list has, such as a report. */
function namingForm({noun, prefix, hint, options}, open, picked) {
  const box = input('', () => {}, {required: true, pattern: '.*\\S.*'});
  const onsubmit = event => {
    event.preventDefault();
    const name = box.value.trim();
    picked({name: name.startsWith(prefix) ? name : prefix + name, options: new Map(Object.entries(options))});
  };
  return more(`Name a ${noun}`, open,
    h('form.stack.tight', {onsubmit}, labelled(`Name of the ${noun}`, box, hint), h('div', h('button', `Use this ${noun}`))));
}

export function pickObject(connection, end) {
  return dialog('Choose an object', done => objectFinder(connection, end, done));
}

/**
 * One level of fields at a time, with a way into each navigation and back. A search takes in all levels below.
 * entry(field, description) makes a row.
 */
export function fieldFinder(object, purpose, entry) {
  const query = {...object, for: purpose, deep: true};
  const crumbs = h('nav.row.crumbs', {'aria-label': 'Path'});
  const showTrail = trail => fill(crumbs, trail.map((level, depth) => [
    depth > 0 && icon('right'),
    h('button.quiet', {'aria-current': depth === trail.length - 1 && 'location', onclick: () => enter(trail.slice(0, depth + 1))}, level.name),
  ]));
  let here = [{name: object.object}];

  function enter(trail) {
    here = trail;
    query.path = trail.at(-1).path;
    showTrail(trail);
    element.box.value = '';
    element.box.focus();
    element.list.restart();
  }

  const element = finder({
    resource: 'fields',
    property: 'fields',
    noun: 'fields',
    query,
    above: showTrail(here),
    below: ({partial}) => partial && h('small', 'Some levels were not searched. Open one, and search there.'),
    entry: field => {
      const way = field.path.split('/').slice(query.path?.split('/').length ?? 0, -1).join(' › ');
      const nested = field.type === 'object';
      const kind = field.pickList ? 'pick list' : !nested && (TYPES[field.type] ?? field.type);
      const description = describe(field.name, way ? `in ${way}` : field.label, field.traits.includes('sensitive') && 'sensitive',
        purpose === 'write' && field.traits.includes('required') && 'required', field.traits.includes('repeated') && 'repeats', kind);
      const onclick = () => enter([...here, field]);
      const row = entry(field, description);
      if (!row) {
        return h('button.entry', {'aria-label': `Open ${field.name}`, onclick}, description, icon('right'));
      }
      return [row, nested && h('button.quiet.accent', {'aria-label': `Open ${field.name}`, onclick}, 'Open', icon('right'))];
    },
  });
  return element;
}

export function pickField(object, purpose, title) {
  return dialog(title, done => fieldFinder(object, purpose, (field, description) =>
    field.type !== 'object' && h('button.entry', {onclick: () => done(field)}, description)));
}

export function pickOption(connection, list) {
  return dialog(`Choose from ${list}`, done => finder({
    resource: 'picklist',
    property: 'options',
    noun: 'values',
    query: {connection, list},
    entry: option => h('button.entry', {onclick: () => done(option)},
      describe(option.label ?? option.code, option.code, option.active === false && 'inactive')),
  }));
}
