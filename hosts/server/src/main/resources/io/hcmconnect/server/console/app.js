// Shows the page that the address names.
import {get, send} from './lib/api.js';
import {fill, h} from './lib/dom.js';
import {empty, failure, loading} from './ui/states.js';
import {activityPage} from './monitor/activity.js';
import {connectionsPage} from './monitor/connections.js';
import {filesPage} from './monitor/files.js';
import {flowPage} from './monitor/flow.js';
import {flowsPage} from './monitor/flows.js';
import {receiptPage} from './monitor/receipt.js';
import {runsPage} from './monitor/runs.js';

const builderPage = async (...given) => (await import('./builder/builder.js')).builderPage(...given);

// A page gets {user, signal, unsaved} and its parts of the address. The signal tells it that the user has left.
const ROUTES = [
  [/^(?:flows)?$/, flowsPage],
  [/^flows\/([^/]+)(?:\/(runs|parked|held|why|events))?$/, flowPage],
  [/^runs$/, runsPage],
  [/^runs\/(\d+)$/, receiptPage],
  [/^files(?:\/([^/]+))?$/, filesPage],
  [/^connections$/, connectionsPage],
  [/^activity$/, activityPage],
  [/^build(?:\/([^/]+))?$/, builderPage],
];

const main = document.querySelector('main');
let user;
let visit;

async function show() {
  visit?.controller.abort();
  const controller = new AbortController();
  const page = visit = {controller, signal: controller.signal, unsaved: () => false};
  const address = location.hash.replace(/^#\/?/, '');
  const section = `#/${/^(runs|files|connections|activity)\b/.exec(address)?.[0] ?? 'flows'}`;
  document.querySelectorAll('.top nav a').forEach(link => link.ariaCurrent = link.hash === section ? 'page' : null);
  document.querySelectorAll('dialog').forEach(dialog => dialog.close());
  fill(main, h('div.card', loading(6)));
  const content = await open(page, address).catch(error => h('div.card', failure(error, show)));
  if (page === visit) {
    fill(main, content);
    document.title = [main.querySelector('h1')?.textContent, 'HCM Connectors'].filter(Boolean).join(' · ');
    main.focus({preventScroll: true});
    scrollTo(0, 0);
  }
}

async function open(page, address) {
  page.user = user ??= await get('session');
  fill(document.querySelector('#user'), user.name, h('span.tag', user.role));
  document.querySelector('.top [href="#/files"]').hidden = user.role !== 'builder';
  for (const [pattern, view] of ROUTES) {
    const match = pattern.exec(address);
    if (match) {
      return view(page, ...match.slice(1).map(part => part && decodeURIComponent(part)));
    }
  }
  return h('div.card', empty('search', 'There is no such page', 'The link may be mistyped.',
    h('a.button', {href: '#/flows'}, 'Show the flows')));
}

const mayLeave = () => !visit.unsaved() || confirm('Leave without saving your changes?');

addEventListener('hashchange', event => mayLeave() ? show() : history.pushState(null, '', event.oldURL));
addEventListener('beforeunload', event => visit.unsaved() && event.preventDefault());
addEventListener('signedout', () => visit.unsaved() || location.replace(`signin.html${location.hash}`));
document.querySelector('#skip').addEventListener('click', () => main.focus());
document.querySelector('#sign-out').addEventListener('click', async () => {
  if (mayLeave()) {
    visit.unsaved = () => false;
    await send('DELETE', 'session').then(
      () => location.assign('signin.html'),
      error => alert(`You are still signed in. ${error.message}`));
  }
});
show();
