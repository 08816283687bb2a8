// One condition of a filter. It offers the operators and values that its field allows.
import {get} from '../lib/api.js';
import {h, refill} from '../lib/dom.js';
import {count} from '../lib/format.js';
import {input, select} from '../ui/form.js';
import {addButton, iconButton} from '../ui/icon.js';
import {pickField, pickOption} from './finder.js';

const OPERATORS = {
  '=': 'is', '!=': 'is not', '<': 'is less than', '<=': 'is at most', '>': 'is more than', '>=': 'is at least',
  in: 'is one of', like: 'is like', 'is null': 'is empty', 'is not null': 'is not empty',
};
const IN_TIME = {...OPERATORS, '<': 'is before', '<=': 'is on or before', '>': 'is after', '>=': 'is on or after'};
const TIMES = ['date', 'local-date-time', 'instant'];
const KINDS = [['text', 'Value'], ['expression', 'Formula']];
const MENU = 200;
const SHOWN = 20;

/** Looks up each field and pick list once. One that cannot be found is edited as plain text. */
export function fieldCatalog(object) {
  const known = new Map();
  const once = (key, load) => known.get(key) ?? known.set(key, load().catch(() => undefined)).get(key);
  return {
    remember: field => known.set(field.path, Promise.resolve(field)),
    field: path => once(path, async () => {
      const names = path.split('/');
      const search = names.pop().replaceAll('"', '');
      const {fields} = await get('fields', {...object, for: 'filter', path: names.join('/'), search, limit: 5});
      return fields.find(field => field.path === path || field.name === search);
    }),
    pickList: list => once(`list ${list}`, () => get('picklist', {connection: object.connection, list, limit: MENU})),
  };
}

export function newComparison(field) {
  const operator = field.operators.includes('=') ? '=' : field.operators[0];
  return {field: field.path, operator, values: valuesFor(operator, [])};
}

/** A box that the user has left empty holds null. */
export function isUnfinished({values}) {
  return values.some(value => (value.text ?? value.expression) == null);
}

function valuesFor(operator, values) {
  if (operator.startsWith('is ')) {
    return [];
  }
  return values.length ? values.slice(0, operator === 'in' ? undefined : 1) : [{text: null}];
}

export function comparisonEditor(comparison, context, remove) {
  const element = h('div.line', h('span.muted', comparison.field));
  let field;
  let pickList;

  async function load() {
    field = await context.catalog.field(comparison.field);
    pickList = field?.pickList && await context.catalog.pickList(field.pickList.list);
    show();
  }

  function change(properties) {
    Object.assign(comparison, properties);
    context.changed();
    show();
  }

  async function changeField() {
    const picked = await pickField(context.object, 'filter', 'Filter by');
    if (picked) {
      context.catalog.remember(picked);
      Object.assign(comparison, newComparison(picked));
      context.changed();
      load();
    }
  }

  function literal(value, label) {
    const set = text => {
      value.text = text || null;
      context.changed();
    };
    const current = value.text ?? '';
    const form = context.pickLists && context.pickLists !== 'raw' ? context.pickLists : field?.pickList?.form;
    const allowed = field?.type === 'boolean' ? ['true', 'false'] : field?.values ?? [];
    if (comparison.operator === 'like') {
      return input(current, set, {'aria-label': label, placeholder: '% stands for any text'});
    } else if (pickList?.total <= MENU) {
      const text = option => [option.label ?? option.code, option.active === false && '(inactive)'].filter(Boolean).join(' ');
      return select(pickList.options.map(option => [option[form], text(option)]), current, set, label);
    } else if (allowed.length) {
      return select(allowed, current, set, label);
    }
    const isDate = field?.type === 'date' && /^(\d{4}-\d\d-\d\d)?$/.test(current);
    return [
      input(current, set, {'aria-label': label, type: isDate && 'date', placeholder: TIMES.includes(field?.type) && '2026-03-01'}),
      pickList && iconButton('search', 'Search the pick list', async () => {
        const option = await pickOption(context.object.connection, field.pickList.list);
        if (option) {
          set(option[form]);
          show();
        }
      }),
    ];
  }

  function valueEditor(value, index) {
    const {values} = comparison;
    const label = `Value for ${comparison.field}`;
    const kind = 'expression' in value ? 'expression' : 'text';
    const start = other => ({[other]: other === 'expression' && TIMES.includes(field?.type) ? 'today' : null});
    return h('div.line.operand',
      kind === 'text' ? literal(value, label) : input(value.expression, text => {
        value.expression = text || null;
        context.changed();
      }, {class: 'code', 'aria-label': label, placeholder: 'today - 30 days, or :parameter'}),
      select(KINDS, kind, other => change({values: values.with(index, start(other))}), 'Kind of value'),
      values.length > 1 && iconButton('close', 'Remove the value', () => change({values: values.toSpliced(index, 1)})));
  }

  function show() {
    const {operator, values = []} = comparison;
    const labels = TIMES.includes(field?.type) ? IN_TIME : OPERATORS;
    const operators = Object.keys(labels).filter(name => (field?.operators ?? [name]).includes(name));
    refill(element,
      h('button.name', {title: comparison.field, onclick: changeField}, comparison.field),
      select(operators.map(name => [name, labels[name]]), operator,
        other => change({operator: other, values: valuesFor(other, values)}), `Operator for ${comparison.field}`),
      h('div.value.stack.tight',
        values.slice(0, SHOWN).map(valueEditor),
        values.length > SHOWN && h('small', `And ${count(values.length - SHOWN, 'more value')}, which the text below shows.`),
        operator === 'in' && values.length < SHOWN
          && h('div', addButton('Add a value', () => change({values: [...values, {text: null}]})))),
      iconButton('close', `Remove the condition on ${comparison.field}`, remove));
  }

  load();
  return element;
}
