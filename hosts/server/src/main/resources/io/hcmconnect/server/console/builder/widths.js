// How wide each field of a file is, and how its value is fitted.
import {h, refill} from '../lib/dom.js';
import {input, select} from '../ui/form.js';
import {table} from '../ui/table.js';

const KEY = 'target.widths';
const SETTINGS = ['width', 'align', 'pad', 'impliedDecimals', 'cut', 'fold'];

const namesIn = value => value instanceof Map ? [...value.keys()] : [];

/** An entry without any of a field's settings holds the widths of one record type. */
const isRecordType = value => value instanceof Map && !SETTINGS.some(name => value.has(name));

/** Its show() lists the fields anew. */
export function widthsEditor(draft, sourceFields) {
  const widths = draft.get(KEY) instanceof Map ? draft.get(KEY) : new Map();
  const element = h('div.finder.widths');

  /** The file's fields in their order, and then any others that have a width. */
  function rows() {
    const types = [
      ['', draft.get('map') || draft.get('records') ? namesIn(draft.get('map')) : sourceFields],
      ...namesIn(draft.get('records')).map(type => [type, namesIn(draft.get(`records.${type}.map`))]),
      ...['header', 'trailer'].map(type => [type, namesIn(draft.get(`target.${type}`))]),
      ...[...widths].map(([name, value]) => isRecordType(value) ? [name, namesIn(value)] : ['', [name]]),
    ];
    const all = types.flatMap(([type, names]) => names.map(name => isRecordType(widths.get(type)) && widths.get(type).has(name)
      ? {owner: widths.get(type), name, title: `${type}/${name}`}
      : {owner: widths, name, title: name}));
    return [...new Map(all.map(row => [row.title, row])).values()];
  }

  function settingsOf({owner, name}) {
    const value = owner.get(name);
    return value instanceof Map ? value : new Map(value ? [['width', value]] : []);
  }

  function set(row, setting, value) {
    const settings = new Map([...settingsOf(row).set(setting, value)].filter(([, given]) => given));
    if (settings.size) {
      row.owner.set(row.name, settings.size === 1 && settings.has('width') ? settings.get('width') : settings);
    } else {
      row.owner.delete(row.name);
    }
    draft.set(KEY, widths);
  }

  const box = (title, setting, attributes) => [title, row =>
    input(settingsOf(row).get(setting) ?? '', text => set(row, setting, text.trim()), {'aria-label': `${title} of ${row.title}`, ...attributes})];
  const tick = (title, setting) => [title, row => h('input', {
    type: 'checkbox',
    'aria-label': `${title} of ${row.title}`,
    checked: settingsOf(row).get(setting) === 'true',
    onchange: ({target}) => set(row, setting, target.checked ? 'true' : ''),
  })];

  element.show = () => refill(element, table('Widths', [
    ['Field', row => row.title],
    box('Width', 'width', {inputmode: 'numeric'}),
    ['Alignment', row => select([['', 'Default'], ['left', 'Left'], ['right', 'Right']], settingsOf(row).get('align') ?? '',
      side => set(row, 'align', side), `Alignment of ${row.title}`)],
    box('Padding', 'pad', {maxlength: 1, placeholder: 'Space'}),
    box('Implied decimals', 'impliedDecimals', {inputmode: 'numeric'}),
    tick('Cut the end', 'cut'),
    tick('Fold accents', 'fold'),
  ], rows()));
  return element.show();
}
