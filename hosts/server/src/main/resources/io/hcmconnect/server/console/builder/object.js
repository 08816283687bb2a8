// Choosing a connection's object, for the source or the target.
import {get} from '../lib/api.js';
import {h} from '../lib/dom.js';
import {problem} from '../ui/states.js';
import {objectOf} from './controls.js';
import {objectFinder, pickObject} from './finder.js';

/**
 * The list of objects until one is chosen, and then that object with its settings(description).
 * key is 'source' or 'target', and choose gets {name, options}.
 */
export async function objectChoice(draft, key, choose, settings) {
  const connection = draft.get(`${key}.connection`);
  const object = objectOf(draft, key);
  if (!object) {
    return connection && objectFinder(connection, key, choose);
  }
  const change = async () => {
    const choice = await pickObject(connection, key);
    if (choice && choice.name !== object.object) {
      choose(choice);
    }
  };
  return get('object', {...object, for: key, changes: draft.flag(`${key}.changes`)}).then(
    description => [chosenObject(description, change), settings(description)],
    error => [chosenObject({name: object.object, keys: []}, change), problem(error)]);
}

function chosenObject({name, label, keys}, change) {
  return h('div.picked.row.spread',
    h('div', h('b', name), ' ', label !== name && h('span.muted', label), keys.length > 0 && h('div', h('small', `Key: ${keys.join(', ')}`))),
    h('button', {onclick: change}, 'Change'));
}
