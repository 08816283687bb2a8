// One condition of a filter. It offers the operators and values that its field allows.
import {get} from '../lib/api.js';
import {h, refill} from '../lib/dom.js';
import {count} from '../lib/format.js';
import {input, select} from '../ui/form.js';
import {addButton, iconButton} from '../ui/icon.js';
import {pickField, pickOption} from './finder.js';
import {linesOf, valuesIn} from './values.js';

const OPERATORS = {
  '=': 'is', '!=': 'is not', '<': 'is less than', '<=': 'is at most', '>': 'is more than', '>=': 'is at least',
  in: 'is one of', like: 'is like', 'is null': 'is empty', 'is not null': 'is not empty',
};
const IN_TIME = {...OPERATORS, '<': 'is before', '<=': 'is on or before', '>': 'is after', '>=': 'is on or after'};
const TIMES = ['date', 'local-date-time', 'instant'];
const KINDS = [['text', 'Value'], ['expression', 'Formula']];
const MENU = 200;

// The values that a condition's operator has no room for. They come back with one that has.
const spareValues = new WeakMap();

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
  const spare = () => spareValues.get(comparison) ?? [];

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
      spareValues.delete(comparison);
      context.changed();
      load();
    }
  }

  function changeOperator(operator, all = [...comparison.values, ...spare()]) {
    const values = valuesFor(operator, all);
    spareValues.set(comparison, all.slice(values.length));
    change({operator, values});
  }

  const form = () => context.pickLists && context.pickLists !== 'raw' ? context.pickLists : field.pickList.form;

  /** The field's values as [value, label], if they are few enough for a menu. */
  function menu() {
    const text = option => [option.label ?? option.code, option.active === false && '(inactive)'].filter(Boolean).join(' ');
    if (pickList?.total <= MENU) {
      return pickList.options.filter(option => option[form()]).map(option => [option[form()], text(option)]);
    }
    return field?.type === 'boolean' ? ['true', 'false'] : field?.values ?? [];
  }

  function searchButton(use) {
    return pickList && iconButton('search', 'Search the pick list', async () => {
      const option = await pickOption(context.object.connection, field.pickList.list);
      if (option) {
        use(option[form()]);
        show();
      }
    });
  }

  function literal(value, label) {
    const set = text => {
      value.text = text.trim() || null;
      context.changed();
    };
    const current = value.text ?? '';
    if (comparison.operator === 'like') {
      return input(current, set, {'aria-label': label, placeholder: '% stands for any text'});
    } else if (menu().length) {
      return select(menu(), current, text => change({values: comparison.values.map(other => other === value ? {text} : other)}), label);
    }
    // Several values that are pasted after "is" can only mean "is one of".
    const onpaste = event => {
      const pasted = valuesIn(event.clipboardData.getData('text'));
      if (pasted.length > 1 && comparison.operator === '=' && field?.operators.includes('in')) {
        event.preventDefault();
        changeOperator('in', pasted.map(text => ({text})));
      }
    };
    const isDate = field?.type === 'date' && /^(\d{4}-\d\d-\d\d)?$/.test(current);
    return [
      input(current, set, {'aria-label': label, type: isDate && 'date', placeholder: TIMES.includes(field?.type) && '2026-03-01', onpaste}),
      searchButton(set),
    ];
  }

  /** One box for all the plain values of "is one of", however many. */
  function listBox() {
    const texts = () => comparison.values.map(value => value.text).filter(text => text != null);
    const tally = h('small', {role: 'status'});
    const showTally = () => tally.textContent = `${count(texts().length, 'value')}, one a line. Put quotes around one that must not be split.`;
    const set = given => {
      const formulas = comparison.values.filter(value => 'expression' in value);
      comparison.values = valuesFor('in', [...given.map(text => ({text})), ...formulas]);
      context.changed();
      showTally();
    };
    showTally();
    return [
      h('div.line',
        h('textarea', {
          rows: 4,
          spellcheck: 'false',
          'aria-label': `Values for ${comparison.field}`,
          value: linesOf(texts()),
          oninput: ({target}) => set(valuesIn(target.value)),
        }),
        searchButton(text => set([...texts(), text]))),
      tally,
    ];
  }

  function valueEditor(value) {
    const replace = (...others) => change({values: valuesFor(comparison.operator, comparison.values.flatMap(own => own === value ? others : own))});
    const label = `Value for ${comparison.field}`;
    const kind = 'expression' in value ? 'expression' : 'text';
    const start = other => ({[other]: other === 'expression' && TIMES.includes(field?.type) ? 'today' : null});
    return h('div.line.operand',
      kind === 'text' ? literal(value, label) : input(value.expression, text => {
        value.expression = text || null;
        context.changed();
      }, {class: 'code', 'aria-label': label, placeholder: 'today - 30 days, or :parameter'}),
      select(KINDS, kind, other => replace(start(other)), 'Kind of value'),
      comparison.values.length > 1 && iconButton('close', 'Remove the value', () => replace()));
  }

  function show() {
    const {operator, values = []} = comparison;
    const labels = TIMES.includes(field?.type) ? IN_TIME : OPERATORS;
    const operators = Object.keys(labels).filter(name => (field?.operators ?? [name]).includes(name));
    const boxed = operator === 'in' && !menu().length;
    refill(element,
      h('button.name', {title: comparison.field, onclick: changeField}, comparison.field),
      select(operators.map(name => [name, labels[name]]), operator, changeOperator, `Operator for ${comparison.field}`),
      h('div.value.stack.tight',
        boxed && listBox(),
        values.filter(value => !boxed || 'expression' in value).map(valueEditor),
        values.length > 0 && spare().length > 0 && h('small', `Not used: ${count(spare().length, 'more value')}, which “is one of” brings back.`),
        operator === 'in' && h('div', boxed
          ? addButton('Add a formula', () => change({values: [...comparison.values.filter(value => value.text !== null), {expression: null}]}))
          : addButton('Add a value', () => change({values: [...comparison.values, {text: null}]})))),
      iconButton('close', `Remove the condition on ${comparison.field}`, remove));
  }

  load();
  return element;
}
