// Which fields are read.
import {get, post} from '../lib/api.js';
import {h, refill} from '../lib/dom.js';
import {number} from '../lib/format.js';
import {field, input, select} from '../ui/form.js';
import {iconButton} from '../ui/icon.js';
import {listField, more, moveButtons, needsSource, objectOf, readsFile, section} from './controls.js';
import {fieldFinder} from './finder.js';
import {joinEditor} from './joins.js';
import {addField, changeFields, columnsOf, entryOf, partsOf, selected} from './selection.js';
import {treeEditor} from './tree.js';

const KEY = 'source.select';
const FORM = 'source.picklists';
const PICK_LISTS = [['', 'As the service sends them'], ['label', 'Labels'], ['code', 'External codes'], ['id', 'Option IDs']];
const TYPES = ['text', 'integer', 'decimal', 'boolean', 'date', 'instant', 'list'];

export async function fieldsStep({draft, go, redraw}) {
  const object = objectOf(draft, 'source');
  if (!object) {
    return readsFile(draft) ? fileColumns(draft) : needsSource(go);
  }
  const [{pickLists}] = await Promise.all([get('object', object), draft.check()]);
  const [title, hint, rows, added] = [h('h3'), h('p.muted.small'), h('div.stack.tight.chosen'), h('p.small.muted', {role: 'status'})];
  const finder = fieldFinder({...object, join: draft.list('source.join').join('\n')}, 'select', (field, description) => h('label.entry',
    tick(h('input', {type: 'checkbox', value: field.path, onchange: ({target}) => toggle(field, target.checked)})), description));

  function tick(box) {
    const paths = selected(draft).map(entry => partsOf(entry).path);
    box.checked = paths.includes(box.value);
    box.indeterminate = !box.checked && paths.some(path => `${path.replace(/\[.*?]/g, '')}/`.startsWith(`${box.value}/`));
    return box;
  }

  const tickAll = () => finder.querySelectorAll('[type=checkbox]').forEach(tick);

  function toggle(field, wanted) {
    const column = wanted ? addField(draft, field) : changeFields(draft, entry => partsOf(entry).path === field.path ? undefined : entry);
    added.textContent = column ? `The column ${column} is added under Calculate.` : '';
    show();
  }

  function row(entry, index, entries) {
    const parts = partsOf(entry);
    const edit = part => text => {
      parts[part] = text.trim();
      changeFields(draft, (other, at) => at === index ? entryOf(parts) : other);
      tickAll();
    };
    return h('div.line',
      input(parts.path, edit('path'), {class: 'code', title: parts.path, 'aria-label': `Field ${index + 1}`}),
      (parts.name || !columnsOf(draft)) && input(parts.name, edit('name'), {class: 'rename', placeholder: 'Rename', 'aria-label': `New name of ${parts.path}`}),
      !columnsOf(draft) && moveButtons(parts.path, index, entries.length, reorder => {
        draft.set(KEY, reorder(selected(draft)));
        show();
      }),
      iconButton('close', `Remove ${parts.path}`, () => {
        changeFields(draft, (other, at) => at === index ? undefined : other);
        show();
      }));
  }

  function show() {
    const entries = selected(draft);
    title.textContent = `Chosen: ${entries.length ? number(entries.length) : 'all'}`;
    refill(hint, entries.length
      ? [columnsOf(draft) && 'Name and order the columns under Calculate. ', 'Choose among repeats with ', h('code', '[isPrimary=true]'), '.']
      : 'Until you tick some, each record comes with the object’s usual fields.');
    refill(rows, entries.map(row));
    tickAll();
  }

  show();
  return [
    section('Fields', 'Tick what the flow needs. A search goes through related records too.'),
    h('div.halves', finder, h('div.stack.tight', title, hint, rows, added)),
    (pickLists || draft.get(FORM)) && h('div.columns', formField(draft, object, show)),
    (draft.get('source.join') || !draft.flag('source.changes'))
      && more('Join other objects', draft.get('source.join'), joinEditor(draft, object, redraw)),
  ];
}

/** The filter takes its values in this form too, so they are respelt along with it. */
function formField(draft, object, converted) {
  async function convert(to) {
    if (draft.isPending('source.where')) {
      throw new Error('finish the filter first, so that its values can be converted.');
    }
    const before = selected(draft);
    const {where, select: after} = await post('filter/picklists', {
      ...object, join: draft.list('source.join'), where: draft.get('source.where'), select: before, from: draft.get(FORM), to: to || 'raw',
    });
    if (menu.value === to) {
      draft.set('source.where', where);
      if (after.join() !== before.join()) {
        changeFields(draft, entry => after[before.indexOf(entry)] ?? entry);
        converted();
      }
    }
    return to;
  }

  // A failure shows among the draft's mistakes.
  const menu = select(PICK_LISTS, draft.get(FORM) ?? '', to => draft.setLater(FORM, () => convert(to)).catch(() => {}));
  return field('Pick-list values', menu, 'The filter’s values are converted too.');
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
