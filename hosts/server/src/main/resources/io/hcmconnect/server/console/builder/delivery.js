// What happens to records that are bad, unchanged, gone or yet to take effect, and when a run is held.
import {get} from '../lib/api.js';
import {h, refill} from '../lib/dom.js';
import {stringifyExact} from '../lib/exact.js';
import {field, select} from '../ui/form.js';
import {choiceField, flagField, more, objectOf, section, textField} from './controls.js';
import {mappingEditor} from './tree.js';

const mapping = object => new Map(Object.entries(object));

export async function deliverySettings(draft) {
  const [source, target] = await Promise.all(['source', 'target'].map(end =>
    objectOf(draft, end) && get('object', {...objectOf(draft, end), for: end}).catch(() => undefined)));
  return [
    section('Delivery'),
    h('div.columns',
      choiceField(draft, 'onError', 'A record that cannot be delivered',
        [['', 'As usual: parked, but a whole file fails'], ['park', 'Is parked; the rest go on'], ['fail', 'Fails the whole run']]),
      choiceField(draft, 'skipUnchanged', 'A record that has not changed', [['', 'As usual: skipped in changes, else sent'], ['true', 'Is skipped'], ['false', 'Is sent again']])),
    flagField(draft, 'once', 'Only once', 'A record that is done is never touched again.'),
    routes(draft, source, target),
    more('Brake', draft.get('brake'),
      h('p.muted', 'A run that goes beyond one of these is held until somebody approves it. Each is a share, a count, or off.'),
      h('div.columns',
        textField(draft, 'brake.deletes', 'Records deleted or disabled', undefined, {placeholder: '10%'}),
        textField(draft, 'brake.emptied', 'Records with a field emptied', undefined, {placeholder: '10%'}),
        textField(draft, 'brake.shrink', 'A full export shrinks by', undefined, {placeholder: '10%'}))),
  ];
}

/** What is on offer follows the target's settings as they are typed. */
function routes(draft, source, target) {
  const element = h('div.stack');
  const offers = () => [removalByKey(draft, source, target), deletesWhereItWrote(draft, target), draft.get('target.per') === 'record']
    .map(offer => offer || false);
  let offered;

  function draw() {
    const [byKey, canDelete, perRecord] = offered = offers();
    const deletes = draft.get('onDelete') === 'delete';
    const removal = deletes ? 'delete' : byKey || (canDelete && 'delete');
    refill(element,
      route(draft, draw, 'onDelete', 'A record that is gone', removal && ['Is removed from the target', removal]),
      !deletes && (canDelete || draft.get('orphans') || perRecord) && h('div.columns',
        choiceField(draft, 'orphans', 'What a record leaves behind',
          [['', 'Is parked for review'], ...canDelete ? [['delete', 'Is removed from the target']] : [], ['keep', 'Stays in the target']],
          'Such as the row of a dependant who is gone.')),
      (draft.get('onAnnouncement') || draft.flag('source.changes'))
        && route(draft, draw, 'onAnnouncement', 'A change that is yet to take effect', namesItsKind(draft) && ['Is sent like any other', 'send']));
  }

  draft.addEventListener('change', () => element.isConnected && stringifyExact(offers()) !== stringifyExact(offered) && draw());
  draw();
  return element;
}

/** Without this, the target could not tell an announcement from today's record. */
function namesItsKind(draft) {
  return /\bchange\.(kind|event)\b/.test(stringifyExact([draft.get('map') ?? '', draft.get('records') ?? '']));
}

/** Whether the flow can take 'delete', which removes each row or address that a record was written to. */
function deletesWhereItWrote(draft, target) {
  return !draft.get('targetKey') && (draft.get('target.rest')
    ? /^(PUT|PATCH)$/i.test(draft.get('target.method')) && draft.get('target.per') !== 'run' && /{.+}/.test(draft.get('target.path'))
    : /^(upsert|update)$/.test(draft.get('target.action')) && target?.uses.includes('delete') && draft.get('target.options.purgeType') !== 'full');
}

/** The onDelete for a target that knows a record by the source's own key. It also reaches one that this flow never wrote. */
function removalByKey(draft, source, target) {
  if (draft.get('target.rest')) {
    return draft.get('target.path')?.includes('{change.') && mapping({target: mapping({method: 'DELETE'})});
  }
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
    if (draft.get('onDelete') === 'delete') {
      draft.set('orphans', '');
    }
    redraw();
  };
  const choices = [['', 'Not stated'], ['ignore', 'Is ignored'], usual && ['usual', usual[0]], ['own', 'Has its own fields or target']];
  return [
    h('div.columns', field(label, select(choices.filter(Boolean), current, changed))),
    current === 'own' && h('div.group', mappingEditor(draft, key, {noun: 'key', nests: true})),
  ];
}
