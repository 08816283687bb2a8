// The server's folders in/ and out/.
import {get, path, send} from '../lib/api.js';
import {fill, h} from '../lib/dom.js';
import {bytes, time} from '../lib/format.js';
import {formDialog} from '../ui/dialog.js';
import {check, field, searchForm} from '../ui/form.js';
import {heading} from '../ui/heading.js';
import {icon} from '../ui/icon.js';
import {pages} from '../ui/pages.js';
import {empty} from '../ui/states.js';
import {table} from '../ui/table.js';

const address = folder => path`#/files/${folder}`;

export async function filesPage({user}, folder) {
  if (user.role !== 'builder') {
    return h('div.card', empty('lock', 'Files are for builders', 'They hold whole records.'));
  }
  const inner = folder?.includes('/');
  return h('div.stack',
    heading({
      title: inner ? `${folder}/` : 'Files',
      back: inner && ['Up', address(folder.slice(0, folder.lastIndexOf('/')))],
      text: !inner && 'Flows read from in/ and write to out/, on the server.',
    }),
    (inner ? [folder] : ['in', 'out']).map(folderCard));
}

function folderCard(folder) {
  const isInput = folder.split('/')[0] === 'in';
  const outcome = h('div', {role: 'status'});
  let search = '';
  const name = file => {
    const whole = `${folder}/${file.name}`;
    if (file.folder) {
      return h('a.row', {href: address(whole)}, icon('folder'), file.name);
    }
    return isInput ? file.name
      : h('a.row', {href: path`api/files/content?path=${whole}`, download: true, 'aria-label': `Download ${file.name}`}, icon('download'), file.name);
  };
  const list = pages(
    offset => get('files', {folder, search, offset, limit: 25}).then(({files, next}) => ({items: files, next})),
    files => table(`Files in ${folder}`, [
      ['Name', name, 'prose wide'],
      ['Size', file => file.folder ? null : bytes(file.size), 'number'],
      ['Changed', file => time(file.modified), 'number'],
    ], files),
    () => empty('folder', search ? 'No such file' : 'No files yet', !search && (isInput ? 'Upload one for a flow to read.' : 'What flows write appears here.')));
  const uploaded = stored => {
    if (stored) {
      fill(outcome, h('p.note.good.inset', `${stored} is uploaded.`));
      list.restart();
    }
  };
  return h('section.card', {'aria-label': folder},
    h('div.card-head.row.spread',
      h('h2', isInput ? 'Input' : 'Output'),
      h('div.row',
        searchForm(`Search ${folder}/`, text => {
          search = text;
          list.restart();
        }),
        isInput && h('button.primary', {onclick: () => upload(folder).then(uploaded)}, icon('upload'), 'Upload'))),
    outcome, list);
}

function upload(folder) {
  const chooser = h('input', {type: 'file', required: true});
  let replace = false;
  return formDialog(`Upload to ${folder}/`, 'Upload', [
    field('File', chooser, 'A flow that reads this folder may take it up on its next run.'),
    check('Replace a file of the same name', null, {onchange: event => replace = event.target.checked}),
  ], async () => {
    // A browser may not show an answer that comes while it is still sending, so these two are asked first.
    const [file] = chooser.files;
    const {files, uploadLimit} = await get('files', {folder, search: file.name, limit: 1000});
    if (file.size > uploadLimit) {
      throw new Error(`${file.name} is larger than ${bytes(uploadLimit)}.`);
    } else if (!replace && files.some(other => other.name === file.name)) {
      throw new Error(`${file.name} is there already, and may not have been read yet.`);
    }
    const stored = `${folder}/${file.name}`;
    await send('PUT', path`files/content?path=${stored}&replace=${replace}`, file);
    return stored;
  });
}
