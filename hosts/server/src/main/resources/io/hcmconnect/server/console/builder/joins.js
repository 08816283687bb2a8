// Other objects whose records are nested in the source's.
import {get} from '../lib/api.js';
import {h} from '../lib/dom.js';
import {field} from '../ui/form.js';
import {addButton, iconButton} from '../ui/icon.js';
import {pickField, pickObject} from './finder.js';
import {changeFields, freeName, partsOf, quoted, unquoted} from './selection.js';

const KEY = 'source.join';
const JOIN = /^\s*(\S+)\s+on\s+(.+?)\s*=\s*(.+?)(?:\s+as\s+(.+?))?\s*$/i;

function read(text) {
  const [, child = text, childField = '?', parentField = '?', name] = JOIN.exec(text) ?? [];
  return {child, childField, parentField, name: name ? unquoted(name) : child.replace(/.*[:/]/, '')};
}

export function joinEditor(draft, object, redraw) {
  const joins = draft.list(KEY).map(read);
  const childOf = child => ({connection: object.connection, object: child});
  const pickChildField = child => pickField(childOf(child), 'join', `Find ${child} by`);
  const pickParentField = () => pickField(object, 'select', `Which field of ${object.object} holds that?`);

  function store(index, ...replacement) {
    draft.set(KEY, draft.list(KEY).toSpliced(index, 1,
      ...replacement.map(({child, childField, parentField, name}) => `${child} on ${childField}=${parentField} as ${quoted(name)}`)));
    redraw();
  }

  async function add() {
    const child = (await pickObject(object.connection, 'source'))?.name;
    const link = child && await pickChildField(child);
    const own = link && (await sameNamed(link.name) ?? await pickParentField());
    if (own) {
      const name = freeName(child.replace(/.*[:/]/, ''), joins.map(join => join.name));
      store(joins.length, {child, childField: link.path, parentField: own.path, name});
    }
  }

  async function sameNamed(name) {
    const {fields} = await get('fields', {...object, search: name, limit: 1});
    return fields.find(own => own.name === name);
  }

  /** The fields that are ticked below a join follow its name, and go with it. */
  function moveFields(from, to) {
    const below = entry => `${partsOf(entry).path.replace(/\[.*?]/g, '')}/`.startsWith(`${quoted(from)}/`);
    changeFields(draft, entry => below(entry) ? to && quoted(to) + entry.slice(quoted(from).length) : entry);
  }

  function card(join, index) {
    const picker = (label, part, pick) => field(label, h('button.name', {title: join[part], onclick: async () => {
      const picked = await pick();
      if (picked) {
        store(index, {...join, [part]: picked.path});
      }
    }}, join[part]));
    const rename = ({target}) => {
      const name = freeName(target.value.trim() || join.name, joins.toSpliced(index, 1).map(other => other.name));
      moveFields(join.name, name);
      store(index, {...join, name});
    };
    return h('div.group.stack.tight', {role: 'group', 'aria-label': `Join of ${join.child}`},
      h('div.row.spread', h('b', join.child), iconButton('close', `Remove the join of ${join.child}`, () => {
        moveFields(join.name, undefined);
        store(index);
      })),
      h('div.columns',
        picker('Its field', 'childField', () => pickChildField(join.child)),
        picker(`Equals this field of ${object.object}`, 'parentField', pickParentField),
        field('Listed above as', h('input', {value: join.name, autocomplete: 'off', onchange: rename}))));
  }

  return [
    joins.map(card),
    joins.length > 0 && h('small', 'Open a join in the list above to tick its fields. With none ticked, all of them come.'),
    h('div', addButton('Add a join', add)),
  ];
}
