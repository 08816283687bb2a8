// Choosing a connection's object, for the source or the target.
import {get} from '../lib/api.js';
import {h} from '../lib/dom.js';
import {dialog} from '../ui/dialog.js';
import {problem} from '../ui/states.js';
import {objectOf} from './controls.js';
import {objectFinder} from './finder.js';

/** The list of objects until one is chosen, and then that object with its settings(description). */
export async function objectChoice(draft, key, choose, settings) {
  const connection = draft.get(`${key}.connection`);
  const object = objectOf(draft, key);
  if (!object) {
    return connection && objectFinder(connection, choose);
  }
  const change = async () => {
    const name = await dialog('Choose an object', done => objectFinder(connection, done));
    if (name && name !== object.object) {
      choose(name);
    }
  };
  return get('object', object).then(
    description => [chosenObject(description, change), settings(description)],
    error => [chosenObject({name: object.object, keys: []}, change), problem(error)]);
}

function chosenObject({name, label, keys}, change) {
  return h('div.picked.row.spread',
    h('div', h('b', name), ' ', label !== name && h('span.muted', label), keys.length > 0 && h('div', h('small', `Key: ${keys.join(', ')}`))),
    h('button', {onclick: change}, 'Change'));
}
