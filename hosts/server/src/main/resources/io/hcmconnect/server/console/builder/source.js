// The flow's name, and what it reads.
import {h} from '../lib/dom.js';
import {optionFields, readsFile, section, textField} from './controls.js';
import {feedSettings} from './feed.js';
import {inboundSettings} from './inbound.js';
import {objectChoice} from './object.js';
import {placeField} from './place.js';
import {templateGallery} from './templates.js';

const OF_OBJECT = ['select', 'where', 'orderBy', 'join', 'picklists', 'options', 'changes'];

export async function sourceStep({draft, names, redraw}) {
  const places = [
    ['connection', 'Connections', names.connections],
    ['sftp', 'A file on an SFTP server', names.sftp],
    ['file', 'A file on this server', names.folders],
  ];
  return [
    !draft.id && !draft.get('source') && await templateGallery(draft, redraw),
    h('div.columns.pair',
      textField(draft, 'name', 'Name', draft.id && 'The flow’s history is kept under its name.', {placeholder: 'new-starters'}),
      textField(draft, 'description', 'Description', undefined, {placeholder: 'What it is for'})),
    h('hr'),
    section('Source', 'Where the records come from.'),
    h('div.columns.pair', placeField(draft, 'source', 'Read from', places, redraw), readsFile(draft) && pathField(draft)),
    readsFile(draft)
      ? inboundSettings(draft, names)
      : await objectChoice(draft, 'source', choice => choose(draft, choice, redraw), object => [
        feedSettings(draft, object, redraw),
        optionFields(draft, 'source.options', object.options, draft.flag('source.changes') ? object.feedOptions : []),
      ]),
  ];
}

function choose(draft, {name, options}, redraw) {
  const stale = OF_OBJECT.filter(key => draft.get(`source.${key}`) !== undefined);
  if (stale.length && !confirm(`Choosing ${name} clears the source’s ${stale.join(', ')}. Go on?`)) {
    return;
  }
  OF_OBJECT.forEach(key => draft.set(`source.${key}`, ''));
  draft.set('source.object', name);
  draft.set('source.options', options);
  redraw();
}

function pathField(draft) {
  return textField(draft, draft.get('source.sftp') ? 'source.path' : 'source.file', 'File',
    'CSV, Excel, JSON or JSON lines. With * in its name, each file that arrives is read once.');
}
