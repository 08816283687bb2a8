// What becomes of a record between source and target.
import {h} from '../lib/dom.js';
import {suggestions} from '../ui/form.js';
import {addButton} from '../ui/icon.js';
import {table} from '../ui/table.js';
import {codeField, more, objectOf, section} from './controls.js';
import {pickField} from './finder.js';
import {mappingEditor} from './tree.js';

const EXAMPLES = [
  ["firstName + ' ' + lastName", 'Joins text. Fixed text goes in quotes.'],
  ["active ? 'A' : 'I'", 'Chooses between two values.'],
  ["coalesce(nickname, firstName)", 'The first that has a value.'],
  ['required(email)', 'Parks a record that has none.'],
  ['hireDate + days(90)', 'Also weeks, months and years.'],
  ['yearsBetween(hireDate, today)', 'Whole years. Also days and months.'],
  ["hireDate.format('dd.MM.yyyy')", 'A date as text.'],
  ['(salary / 12).round(2)', 'Exact decimals.'],
  ['emailNav.filter(e, e.isPrimary).first().emailAddress', 'One member of a repeating field.'],
];

export async function calculateStep({draft, redraw}) {
  const {sourceFields = []} = await draft.check();
  const names = suggestions(sourceFields);
  const target = objectOf(draft, 'target');
  const has = (...keys) => keys.some(key => draft.get(key) !== undefined);

  // A map replaces the record, so it starts with the fields that the target would have had.
  function startMap() {
    draft.set('map', new Map(sourceFields.length ? sourceFields.map(name => [name, name]) : [['field1', '']]));
    redraw();
  }

  async function mapTargetField() {
    const field = await pickField(target, 'write', `A field of ${target.object}`);
    if (field) {
      const key = `map.${field.path.replaceAll('/', '.')}`;
      draft.set(key, draft.get(key) ?? field.name);
      redraw();
    }
  }

  const fromTarget = target && addButton(`A field of ${target.object}`, mapTargetField);
  return [
    section('Calculated fields', has('map') && 'The target gets these fields, and no others. Each is a source field or a formula.'),
    has('map')
      ? mappingEditor(draft, 'map', {noun: 'field', nests: true, attributes: {list: names.id, placeholder: 'A field or a formula'}}, fromTarget)
      : h('div.group.stack.tight',
        h('p.muted', 'Records go to the target as they are read.'),
        h('div.row', addButton('Rename or calculate fields', startMap), fromTarget)),
    more('Examples of formulas', false, h('div.finder', table('Examples',
      [['Formula', ([formula]) => h('code', formula)], ['Meaning', ([, meaning]) => meaning, 'prose']], EXAMPLES))),
    names,
    h('hr'),
    section('Calculated filter'),
    codeField(draft, 'filter', 'Keep a row only if', 'For conditions that the service cannot apply.', 'yearsBetween(hireDate, today) >= 5'),
    more('Rows and waiting', has('rows', 'waitUntil', 'doneWhen'),
      codeField(draft, 'rows', 'One row for each member of', 'A repeating field. Formulas see the member as row.'),
      codeField(draft, 'waitUntil', 'Wait until', 'Until this holds, nothing is sent and each run reads the record again. It needs Only once, under Target.'),
      codeField(draft, 'doneWhen', 'Already done when', 'Where this holds, nothing is sent. It needs Only once too.')),
    more('Parameters', has('params'),
      h('p.muted', 'Values that a run can override: ', h('code', ':name'), ' in the filter, and ', h('code', 'params.name'), ' in formulas.'),
      mappingEditor(draft, 'params', {noun: 'parameter', attributes: {placeholder: 'Its usual value'}})),
  ];
}
