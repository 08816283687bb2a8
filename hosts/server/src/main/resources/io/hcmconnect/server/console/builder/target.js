// Where the records go.
import {get} from '../lib/api.js';
import {h} from '../lib/dom.js';
import {words} from '../lib/format.js';
import {choiceField, codeField, flagField, more, optionFields, section, textField} from './controls.js';
import {deliverySettings} from './delivery.js';
import {objectChoice} from './object.js';
import {outboundSettings} from './outbound.js';
import {placeField} from './place.js';
import {mappingEditor} from './tree.js';

const ACTIONS = ['upsert', 'create', 'update', 'delete'];
const PER_RECORD = [['', 'Each record'], ['run', 'Each run']];

export async function targetStep({draft, names, redraw}) {
  const places = [
    ['file', 'A file on this server', names.folders],
    ['sftp', 'A file on an SFTP server', names.sftp],
    ['rest', 'A REST service', names.services],
    ['soap', 'A SOAP service', names.services],
    ['connection', 'Connections', names.connections],
  ];
  const [kind] = places.find(([name]) => draft.get(`target.${name}`) !== undefined) ?? [];
  const settings = {file: outboundSettings, sftp: outboundSettings, rest: restSettings, soap: soapSettings, connection: objectSettings};
  return [
    section('Target', 'Your administrator decides which are on offer.'),
    h('div.columns.pair', placeField(draft, 'target', 'Deliver to', places, redraw)),
    await settings[kind]?.(draft, redraw, names),
    h('hr'),
    await deliverySettings(draft),
  ];
}

function restSettings(draft) {
  return [
    h('div.columns',
      choiceField(draft, 'target.method', 'Method', [['', 'POST'], 'PUT', 'PATCH', 'DELETE']),
      codeField(draft, 'target.path', 'Path', 'Below the service’s address.', 'employees/{change.key}'),
      choiceField(draft, 'target.per', 'One request for', PER_RECORD),
      codeField(draft, 'target.successWhen', 'Counts as delivered when', 'For a service that answers 200 to a refusal.', "reply.result == 'OK'")),
    more('Headers', draft.get('target.headers'), mappingEditor(draft, 'target.headers', {noun: 'header'})),
  ];
}

function soapSettings(draft) {
  return h('div.columns',
    textField(draft, 'target.namespace', 'Namespace'),
    textField(draft, 'target.element', 'Request element'),
    textField(draft, 'target.item', 'Element of each record', undefined, {placeholder: 'record'}),
    textField(draft, 'target.soapAction', 'SOAP action'),
    choiceField(draft, 'target.per', 'One request for', PER_RECORD));
}

function objectSettings(draft, redraw) {
  const connection = draft.get('target.connection');
  async function choose({name: object, options}) {
    const {uses} = await get('object', {connection, object, for: 'target'}).catch(() => ({uses: []}));
    const action = ACTIONS.find(name => uses.includes(name));
    draft.set('target', new Map(Object.entries(
      !action && uses.includes('execute') ? {connection, operation: object} : {connection, object, action: action ?? ACTIONS[0]})));
    draft.set('target.options', options);
    redraw();
  }
  return objectChoice(draft, 'target', choose, ({uses, pickLists, writeOptions}) => draft.get('target.object') && [
    h('div.columns',
      choiceField(draft, 'target.action', 'Action', ACTIONS.filter(name => uses.includes(name)).map(name => [name, words(name)])),
      pickLists && choiceField(draft, 'target.picklists', 'Pick-list values are given as',
        [['', 'External codes'], ['label', 'Labels'], ['id', 'Option IDs'], ['raw', 'The service takes them']]),
      choiceField(draft, 'target.drift', 'What somebody edits there',
        [['', 'As usual: repaired, except in HR'], ['repair', 'Is repaired'], ['report', 'Is reported'], ['ignore', 'Is left alone']])),
    flagField(draft, 'target.compareFirst', 'Compare first', 'Each run reads the target, and writes only what differs.'),
    optionFields(draft, 'target.options', writeOptions),
  ]);
}
