// The flow as the file that saving it writes.
import {Failure} from '../lib/api.js';
import {h} from '../lib/dom.js';
import {section} from './controls.js';

export async function fileStep({draft}) {
  const text = await draft.text();
  if (text === undefined) {
    throw new Failure(400, {mistakes: draft.checked.mistakes});
  }
  return [
    section('File', 'This is what is saved: an ordinary flow file. You can edit it here too.'),
    h('textarea.code.yaml', {'aria-label': 'Flow file', spellcheck: 'false', value: text, oninput: event => draft.type(event.target.value)}),
  ];
}
