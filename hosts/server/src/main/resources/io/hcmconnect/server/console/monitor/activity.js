// Who did what, newest first.
import {get} from '../lib/api.js';
import {h} from '../lib/dom.js';
import {time} from '../lib/format.js';
import {badge} from '../ui/badge.js';
import {searchForm} from '../ui/form.js';
import {heading} from '../ui/heading.js';
import {icon} from '../ui/icon.js';
import {pages} from '../ui/pages.js';
import {empty} from '../ui/states.js';
import {table} from '../ui/table.js';

const ACTIONS = {
  'POST /api/flows/{flow}/runs': 'Run',
  'POST /api/flows/{flow}/resend': 'Send again',
  'POST /api/flows/{flow}/retry': 'Retry parked',
  'POST /api/flows/{flow}/reissue': 'Re-issue files',
  'PUT /api/flows/{flow}/pause': 'Pause',
  'DELETE /api/flows/{flow}/pause': 'Resume',
  'DELETE /api/jobs/{job}': 'Stop a run',
  'DELETE /api/flows/{flow}/events': 'Give up an event',
  'PUT /api/flows/{flow}/definition': 'Save',
  'POST /api/flows/{flow}/rename': 'Rename',
  'DELETE /api/flows/{flow}': 'Delete',
  'PUT /api/files/content': 'Upload',
  'GET /api/files/content': 'Download',
  'POST /api/checks': 'Check',
  'POST /api/query': 'Query',
};
const NAMES = {ids: 'IDs', id: 'ID', approve: 'held run', renamedFrom: 'renamed from', newBaseline: 'new baseline', dryRun: 'dry run'};
const USUAL = {mode: 'run', replace: 'false', newBaseline: 'false', dryRun: 'false'};

const COLUMNS = [
  ['When', entry => time(entry.time)],
  ['Who', entry => [entry.user, h('small', entry.address)]],
  ['What', entry => entry.details.approve ? 'Approve' : ACTIONS[entry.operation] ?? h('code', entry.operation)],
  ['Flow', entry => entry.flow],
  ['Details', entry => Object.entries(entry.details).filter(([name, value]) => USUAL[name] !== value)
    .map(([name, value]) => h('div', h('span.muted', `${NAMES[name] ?? name} `), value)), 'prose wide'],
  ['Outcome', entry => badge(outcome(entry.status))],
];

export function activityPage() {
  let search = '';
  const list = pages(
    before => get('audit', {search, before, limit: 25}).then(({entries, next}) => ({items: entries, next})),
    entries => table('Activity', COLUMNS, entries),
    () => empty('clock', search ? 'Nothing matches' : 'Nothing yet', 'Each change, run by hand and download is recorded here.'));
  const find = text => {
    search = text;
    list.restart();
  };
  return h('div.stack',
    heading({
      title: 'Activity',
      text: 'Who did what on this server. The outcome of a run is on its receipt.',
      actions: [searchForm('Search the activity', find), h('button', {onclick: list.restart}, icon('retry'), 'Refresh')],
    }),
    h('div.card', list));
}

function outcome(status) {
  if (!status) {
    return 'unknown';
  } else if (status >= 400) {
    return status >= 500 ? 'failed' : 'refused';
  }
  return {202: 'accepted', 207: 'partly-done'}[status] ?? 'done';
}
