// A file as the target: its name, its format with the keys that this takes, and its encryption.
import {h, refill} from '../lib/dom.js';
import {field, select, suggestions} from '../ui/form.js';
import {choiceField, codeField, flagField, hasAny, keysField, more, textField} from './controls.js';
import {treeEditor} from './tree.js';
import {widthsEditor} from './widths.js';

const FORMATS = [['', 'By the file’s ending'], ['csv', 'CSV'], ['fixed', 'Fixed width'], ['xlsx', 'Excel'], ['json', 'JSON'], ['jsonl', 'JSON lines'], ['xml', 'XML']];
const ENCODINGS = ['UTF-8', 'windows-1252', 'ISO-8859-1', 'US-ASCII', 'Shift_JIS', 'IBM037'];
const ENDINGS = [['', 'LF (Unix)'], ['crlf', 'CR LF (Windows)'], ['cr', 'CR']];

// The formats that take each key. Any other refuses it.
const TAKEN_BY = {
  separator: ['csv'], quoting: ['csv'], quote: ['csv'], escape: ['csv'], guardFormulas: ['csv'],
  element: ['xml'], item: ['xml'], namespace: ['xml'],
  encoding: ['csv', 'fixed', 'xml'], lineEnding: ['csv', 'fixed', 'xml', 'jsonl'], byteOrderMark: ['csv', 'xml'], fold: ['csv', 'fixed'],
  header: ['csv', 'fixed', 'xlsx', 'xml', 'jsonl'], trailer: ['csv', 'fixed', 'xlsx', 'xml', 'jsonl'],
  titles: ['csv', 'fixed', 'xlsx'], widths: ['csv', 'fixed', 'xlsx'],
};

// What each draft had for another format, so that trying a format loses nothing.
const setAside = new WeakMap();

export async function outboundSettings(draft, redraw, names) {
  const {sourceFields = []} = await draft.check();
  const pathKey = draft.get('target.sftp') ? 'target.path' : 'target.file';
  const formatNow = () => draft.get('target.format')
    ?? /\.(csv|xlsx|jsonl?|xml)(\.(pgp|gpg|asc))?$/.exec(draft.get(pathKey)?.toLowerCase())?.[1];
  let format = formatNow();
  const layout = h('div.stack', layoutSettings(draft, format, sourceFields));

  function followFormat() {
    if (formatNow() && formatNow() !== format) {
      format = formatNow();
      keepKeysOf(format, draft);
      refill(layout, layoutSettings(draft, format, sourceFields));
    }
  }

  const name = codeField(draft, pathKey, 'File name', '{run}, {today} and {sequence} are filled in.', 'staff_{run}.csv');
  name.addEventListener('input', followFormat);
  return [
    h('div.columns.pair', name, choiceField(draft, 'target.format', 'Format', FORMATS, undefined, followFormat)),
    layout,
    more('Encryption (PGP)', draft.get('target.pgp'),
      keysField(draft, 'target.pgp.encryptTo', 'Encrypt to', names, 'The public key of each recipient. End the file’s name in .pgp.'),
      h('div.columns',
        choiceField(draft, 'target.pgp.signWith', 'Sign with', [['', 'No signature'], ...names.keys], 'Our private key.'),
        choiceField(draft, 'target.pgp.armor', 'Written as', [['', 'By the file’s ending'], ['true', 'Text'], ['false', 'Binary']]))),
    more('File settings', hasAny(draft, 'target', ['per', 'repeats', 'keep', 'overwrite', 'evenIfEmpty']),
      h('div.columns',
        choiceField(draft, 'target.per', 'One file for', [['', 'Each run'], ['record', 'Each record']]),
        choiceField(draft, 'target.repeats', 'Several values for one cell', [['', 'Are an error'], ['first', 'Take the first'], ['joined', 'Are joined']]),
        textField(draft, 'target.keep', 'Keep a copy for', 'Such as 30d, to send the same file again.')),
      flagField(draft, 'target.overwrite', 'Replace a file of the same name'),
      flagField(draft, 'target.evenIfEmpty', 'Write a file even without records')),
  ];
}

function keepKeysOf(format, draft) {
  const aside = setAside.get(draft) ?? setAside.set(draft, new Map()).get(draft);
  for (const [name, formats] of Object.entries(TAKEN_BY)) {
    const value = draft.get(`target.${name}`) ?? aside.get(name);
    aside.set(name, formats.includes(format) ? undefined : value);
    draft.set(`target.${name}`, formats.includes(format) ? value : '');
  }
}

function layoutSettings(draft, format, sourceFields) {
  const takes = name => TAKEN_BY[name].includes(format);
  const encodings = suggestions(ENCODINGS);
  const widths = widthsEditor(draft, sourceFields);
  const endings = ['fixed', 'xml'].includes(format) ? [...ENDINGS, ['none', 'None']] : ENDINGS;
  return takes('lineEnding') || takes('header') ? [
    takes('lineEnding') && more('Layout', format === 'fixed' || hasAny(draft, 'target', ['separator', 'quoting', 'encoding', 'lineEnding', 'element']),
      h('div.columns',
        format === 'csv' && csvFields(draft),
        format === 'xml' && [
          textField(draft, 'target.element', 'Root element'),
          textField(draft, 'target.item', 'Element of each record'),
          textField(draft, 'target.namespace', 'Namespace'),
        ],
        takes('encoding') && [textField(draft, 'target.encoding', 'Encoding', undefined, {list: encodings.id, placeholder: 'UTF-8'}), encodings],
        choiceField(draft, 'target.lineEnding', 'Line ending', endings)),
      takes('byteOrderMark') && flagField(draft, 'target.byteOrderMark', 'Byte order mark', 'Excel needs it to open a CSV file as UTF-8.'),
      takes('fold') && flagField(draft, 'target.fold', 'Take off accents that the encoding lacks')),
    more('Header and trailer', hasAny(draft, 'target', ['header', 'trailer']),
      controlRecord(draft, 'Header', takes('titles') ? [['', 'As usual for the format'], ['true', 'A line of titles'], ['false', 'None']] : [['', 'None']], widths.show),
      controlRecord(draft, 'Trailer', [['', 'None']], widths.show)),
    takes('widths') && more('Widths', format === 'fixed' || draft.get('target.widths'), widths),
  ] : [];
}

function csvFields(draft) {
  return [
    choiceField(draft, 'target.separator', 'CSV separator', [['', 'Comma'], [';', 'Semicolon'], ['tab', 'Tab'], ['|', 'Bar']]),
    choiceField(draft, 'target.quoting', 'Quotes', [['', 'Where needed'], ['always', 'Always'], ['text', 'Around all text'], ['never', 'Never']]),
    textField(draft, 'target.quote', 'Quote character', undefined, {placeholder: '"'}),
    textField(draft, 'target.escape', 'Escape character', undefined, {placeholder: 'None: a quote is doubled'}),
    choiceField(draft, 'target.guardFormulas', 'Text such as =1+1',
      [['', 'Is a bad record'], ['false', 'Is written as it is'], ['true', 'Gets an apostrophe']]),
  ];
}

/** The header or the trailer: one of the choices, or calculated fields of its own. */
function controlRecord(draft, label, choices, changed) {
  const noun = label.toLowerCase();
  const key = `target.${noun}`;
  const element = h('div.stack.tight');
  const fields = draft.get(key) instanceof Map ? draft.get(key) : new Map([['count', 'count']]);

  function store(value) {
    draft.set(key, value);
    changed();
  }

  function show() {
    const own = draft.get(key) instanceof Map;
    const menu = select([...choices, ['own', 'A record of its own']], own ? 'own' : draft.get(key) ?? '', choice => {
      store(choice === 'own' ? fields : choice);
      show();
    });
    refill(element,
      h('div.columns', field(label, menu)),
      own && h('div.group.stack.tight',
        treeEditor(fields, () => store(fields), {key, noun: `${noun} field`}),
        h('small', 'Formulas see count, lines, sums.FIELD, sequence and today. Fixed text goes in quotes.')));
  }

  show();
  return element;
}
