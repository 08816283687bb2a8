// What happens to records that are bad, unchanged, gone or yet to take effect, and when a run is held.
import {get} from '../lib/api.js';
import {h} from '../lib/dom.js';
import {stringifyExact} from '../lib/exact.js';
import {field, select} from '../ui/form.js';
import {choiceField, flagField, more, objectOf, section, textField} from './controls.js';
import {mappingEditor} from './tree.js';

const mapping = object => new Map(Object.entries(object));

export async function deliverySettings(draft, redraw) {
  const removal = await removalOf(draft);
  return [
    section('Delivery'),
    h('div.columns',
      choiceField(draft, 'onError', 'A record that cannot be delivered',
        [['', 'As usual for the flow'], ['park', 'Is parked; the rest go on'], ['fail', 'Fails the whole run']]),
      choiceField(draft, 'skipUnchanged', 'A record that has not changed', [['', 'As usual for the source'], ['true', 'Is skipped'], ['false', 'Is sent again']])),
    flagField(draft, 'once', 'Only once', 'A record that is done is never touched again.'),
    route(draft, redraw, 'onDelete', 'A record that is gone', removal && ['Is removed from the target', removal]),
    (draft.get('onAnnouncement') || draft.flag('source.changes'))
      && route(draft, redraw, 'onAnnouncement', 'A change that is yet to take effect', namesItsKind(draft) && ['Is sent like any other', 'send']),
    more('Brake', draft.get('brake'),
      h('p.muted', 'A run that goes beyond one of these is held until somebody approves it. Each is a share, a count, or off.'),
      h('div.columns',
        textField(draft, 'brake.deletes', 'Records deleted or disabled', undefined, {placeholder: '10%'}),
        textField(draft, 'brake.emptied', 'Records with a field emptied', undefined, {placeholder: '10%'}),
        textField(draft, 'brake.shrink', 'A full export shrinks by', undefined, {placeholder: '10%'}))),
  ];
}

/** Without this, the target could not tell an announcement from today's record. */
function namesItsKind(draft) {
  return /\bchange\.(kind|event)\b/.test(stringifyExact([draft.get('map') ?? '', draft.get('records') ?? '']));
}

/** The onDelete that removes a record, if the target can do that and knows the record by the source's own key. */
async function removalOf(draft) {
  if (draft.get('target.rest')) {
    return draft.get('target.path')?.includes('{change.') && mapping({target: mapping({method: 'DELETE'})});
  }
  const [source, target] = await Promise.all(['source', 'target'].map(end =>
    objectOf(draft, end) && get('object', {...objectOf(draft, end), for: end}).catch(() => undefined)));
  const ours = source?.keys ?? draft.list('source.key');
  const theirs = target?.keys.length ? target.keys : draft.list('target.options.key');
  const fedBy = draft.get('map') ? draft.get(`map.${theirs[0]}`) : theirs[0];
  return target?.uses.includes('delete') && ours.length === 1 && theirs.length === 1 && fedBy === ours[0]
    && mapping({target: mapping({action: 'delete'}), map: mapping({[theirs[0]]: 'change.key'})});
}

/** What a feed's deletes or announcements become. usual is [label, value], if the flow has such a choice. */
function route(draft, redraw, key, label, usual) {
  const value = draft.get(key) ?? '';
  const values = {usual: usual?.[1], own: mapping({map: mapping({key: 'change.key'})})};
  const current = usual && stringifyExact(value) === stringifyExact(values.usual) ? 'usual' : value instanceof Map ? 'own' : value;
  const changed = choice => {
    draft.set(key, values[choice] ?? choice);
    redraw();
  };
  const choices = [['', 'Not stated'], ['ignore', 'Is ignored'], usual && ['usual', usual[0]], ['own', 'Has its own fields or target']];
  return [
    h('div.columns', field(label, select(choices.filter(Boolean), current, changed))),
    current === 'own' && h('div.group', mappingEditor(draft, key, {noun: 'key', nests: true})),
  ];
}
