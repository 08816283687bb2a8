// A file as the source: how it is written, picked up and decrypted.
import {h} from '../lib/dom.js';
import {choiceField, hasAny, keysField, more, textField} from './controls.js';

const YES_NO = [['', 'Default'], ['true', 'Yes'], ['false', 'No']];

export function inboundSettings(draft, names) {
  const has = (...keys) => hasAny(draft, 'source', keys);
  return [
    more('How the file is written', has('separator', 'encoding', 'dateFormat', 'decimalMark', 'trailer', 'sheet'), h('div.columns',
      textField(draft, 'source.separator', 'Separator'),
      textField(draft, 'source.encoding', 'Encoding'),
      choiceField(draft, 'source.dateFormat', 'Dates', [['', 'Default'], 'dd/MM/yyyy', 'MM/dd/yyyy']),
      choiceField(draft, 'source.decimalMark', 'Decimal mark', [['', 'Default'], ['point', 'Point'], ['comma', 'Comma']]),
      choiceField(draft, 'source.labelRow', 'Labels below the header', YES_NO),
      choiceField(draft, 'source.totalRow', 'Totals in the last row', YES_NO),
      choiceField(draft, 'source.finalLineBreak', 'Line break at the end', [['', 'Required'], ['optional', 'Optional']]),
      textField(draft, 'source.sheet', 'Sheet of a workbook'),
      choiceField(draft, 'source.hiddenRows', 'Hidden rows', [['', 'Are refused'], ['read', 'Are read'], ['skip', 'Are skipped']]),
      textField(draft, 'source.trailer', 'Trailer', 'The last row. A file without it is refused.', {placeholder: 'TRL,{count}'}))),
    more('Pick up each file once', has('archive', 'quietFor'), h('div.columns',
      textField(draft, 'source.archive', 'Then move it to', 'A folder, or false to leave it where it is.', {placeholder: 'archive'}),
      textField(draft, 'source.quietFor', 'Wait until it is unchanged for', 'So that no half-written file is read.', {placeholder: '1m'}))),
    more('Decryption (PGP)', has('pgp'),
      keysField(draft, 'source.pgp.decryptWith', 'Decrypt with', names, 'Our private key.'),
      keysField(draft, 'source.pgp.verifyWith', 'Must be signed by', names, 'The sender’s public key.')),
  ];
}
