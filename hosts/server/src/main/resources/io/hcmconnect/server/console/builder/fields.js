// Which fields are read.
import {h, refill} from '../lib/dom.js';
import {number} from '../lib/format.js';
import {field, input, select} from '../ui/form.js';
import {iconButton} from '../ui/icon.js';
import {choiceField, listField, more, needsSource, objectOf, readsFile, section} from './controls.js';
import {fieldFinder} from './finder.js';
import {treeEditor} from './tree.js';

const KEY = 'source.select';
const PICK_LISTS = [['', 'As the service sends them'], ['label', 'Labels'], ['code', 'External codes'], ['id', 'Option IDs']];
const TYPES = ['text', 'integer', 'decimal', 'boolean', 'date', 'instant', 'list'];

export function fieldsStep({draft, go}) {
  const object = objectOf(draft, 'source');
  if (!object) {
    return readsFile(draft) ? fileColumns(draft) : needsSource(go);
  }
  const chosen = h('div.stack.tight');
  const finder = fieldFinder(object, 'select', ({path}, description) => h('label.entry',
    tick(h('input', {
      type: 'checkbox',
      value: path,
      onchange: event => change([...draft.list(KEY).filter(entry => entry !== path), ...event.target.checked ? [path] : []]),
    })), description));

  function tick(box) {
    const entries = draft.list(KEY);
    box.checked = entries.includes(box.value);
    box.indeterminate = !box.checked && entries.some(entry => ['/', '[', ' '].some(next => entry.startsWith(box.value + next)));
    return box;
  }

  function store(entries) {
    draft.set(KEY, entries);
    finder.querySelectorAll('[type=checkbox]').forEach(tick);
  }

  function change(entries) {
    store(entries);
    show();
  }

  function show() {
    const entries = draft.list(KEY);
    refill(chosen,
      h('h3', `Chosen: ${entries.length ? number(entries.length) : 'all'}`),
      h('p.muted.small', entries.length
        ? ['Rename one with ', h('code', 'as name'), '. Choose among repeats with ', h('code', '[isPrimary=true]'), '.']
        : 'Until you tick some, each record comes with the object’s usual fields.'),
      h('div.stack.tight.chosen', entries.map((entry, index) => h('div.line',
        input(entry, text => store(draft.list(KEY).with(index, text)), {class: 'code', title: entry, 'aria-label': `Field ${index + 1}`}),
        iconButton('up', `Move ${entry} up`, () => {
          const now = draft.list(KEY);
          change(now.toSpliced(index - 1, 2, now[index], now[index - 1]));
        }, index === 0),
        iconButton('close', `Remove ${entry}`, () => change(draft.list(KEY).toSpliced(index, 1)))))));
  }

  show();
  const joins = h('textarea.code', {
    rows: 2,
    value: draft.list('source.join').join('\n'),
    placeholder: 'PerEmail on personIdExternal=personIdExternal as emails',
    oninput: () => draft.set('source.join', joins.value.split('\n').filter(line => line.trim())),
  });
  return [
    section('Fields', 'Tick what the flow needs. Open a navigation to reach related records.'),
    h('div.halves', finder, chosen),
    h('div.columns', choiceField(draft, 'source.picklists', 'Pick-list values', PICK_LISTS, 'The filter takes the same form.')),
    more('Join other objects', joins.value, field('Joins', joins, 'One a line.')),
  ];
}

function fileColumns(draft) {
  const given = draft.get('source.columns');
  const columns = given instanceof Map ? given : new Map(draft.list('source.columns').map(name => [name, 'text']));
  return [
    section('Columns', 'Name the file’s columns that the flow uses.'),
    treeEditor(columns, () => draft.set('source.columns', columns), {
      noun: 'column',
      blank: 'text',
      leaf: (value, changed, name) => select(TYPES, value, changed, `Type of ${name}`),
    }),
    h('div.columns', listField(draft, 'source.key', 'Key', 'The columns that tell rows apart, with commas.')),
  ];
}
