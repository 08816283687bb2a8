// The flow as the file that saving it writes.
import {h} from '../lib/dom.js';
import {section} from './controls.js';

export async function fileStep({draft}) {
  const text = await draft.text();
  if (text === undefined) {
    throw new Error('The server could not write this flow as a file.');
  }
  return [
    section('File', 'This is what is saved: an ordinary flow file. You can edit it here too.'),
    h('textarea.code.yaml', {'aria-label': 'Flow file', spellcheck: 'false', value: text, oninput: event => draft.type(event.target.value)}),
  ];
}
