// One flow: its state, what can be done with it, and its history.
import {get, path} from '../lib/api.js';
import {h, refill} from '../lib/dom.js';
import {count, number, relativeTime, shortTime, time} from '../lib/format.js';
import {heading} from '../ui/heading.js';
import {icon} from '../ui/icon.js';
import {tabs} from '../ui/tabs.js';
import {approve, resend, retry, route, runNow} from './actions.js';
import {chart} from './chart.js';
import {eventList} from './events.js';
import {isActive, jobPanel} from './job.js';
import {pause, remove, rename, resume} from './manage.js';
import {notes} from './notes.js';
import {heldList, lookUp, parkedList} from './records.js';
import {runList} from './runs.js';
import {healthBadge, nextRun, tiles} from './tiles.js';
import {watch} from './watch.js';

export async function flowPage({user, signal}, id, tab) {
  const resource = path`flows/${id}`;
  const read = () => get(resource);
  let flow = await read();
  const builder = user.role === 'builder';
  const followed = new Set();
  const [head, asked, noticed, state] = [h('div.stack.tight'), h('div'), h('div'), h('div.stack')];

  const sendAgain = ids => resend(flow, ids).then(follow);
  const details = tabs('tabs', 'Details', [
    {id: 'runs', label: 'Runs', content: () => runList(id)},
    {id: 'parked', label: 'Parked', content: () => parkedList(id, sendAgain)},
    {id: 'held', label: 'Held', content: () => heldList(id)},
    {id: 'why', label: 'Look up an employee', content: () => lookUp(flow, sendAgain)},
    ...flow.events.length ? [{id: 'events', label: 'Events', content: () => eventList(id)}] : [],
  ], selected => {
    tab = selected;
    if (!signal.aborted) {
      history.replaceState(null, '', `#/${resource}/${tab}`);
    }
  });

  function follow(job, stillOwed) {
    if (job) {
      followed.add(job.id);
      refill(noticed, [...noticed.children].filter(panel => panel.dataset.job !== job.id && panel.querySelector('progress')));
      refill(asked, jobPanel(job, signal, watcher.refresh, stillOwed)).scrollIntoView({block: 'nearest'});
    }
  }

  /** A run that somebody else has started does not replace the report of the user's own. */
  function notice(job) {
    if (isActive(job) && !followed.has(job.id)) {
      followed.add(job.id);
      refill(noticed, jobPanel(job, signal, watcher.refresh));
    }
  }

  function actions() {
    const disabled = flow.health === 'broken';
    const eventsOwed = () => flow.waitingEvents > 0 && `${count(flow.waitingEvents, 'event')} still not sent`;
    const button = (symbol, label, onclick, attributes) => h('button', {onclick, ...attributes}, icon(symbol), label);
    return [
      builder && h('a.button', {href: path`#/build/${id}`}, icon('edit'), 'Edit'),
      flow.paused
        ? button('play', 'Resume', () => resume(flow).then(watcher.refresh))
        : (flow.schedule || flow.events.length > 0) && button('pause', 'Pause', () => pause(flow).then(watcher.refresh)),
      flow.heldRun && button('check', 'Approve', () => approve(flow, flow.heldRun).then(follow), {disabled}),
      flow.parked + flow.waitingEvents > 0
        && button('retry', 'Retry parked', () => retry(flow).then(job => follow(job, eventsOwed)), {disabled}),
      button('send', 'Send again', () => sendAgain([]), {disabled}),
      button('play', 'Run now', () => runNow(flow).then(follow), {disabled, class: 'primary'}),
    ];
  }

  function management() {
    const leave = address => result => result && location.replace(address(result));
    return h('div.row',
      h('button.quiet', {disabled: flow.health === 'broken', onclick: () => rename(flow).then(leave(renamed => path`#/flows/${renamed.id}`))},
        icon('tag'), 'Rename'),
      h('button.quiet', {onclick: () => remove(flow).then(leave(() => '#/flows'))}, icon('trash'), 'Delete'));
  }

  function show(latest) {
    const changed = activity(latest) !== activity(flow);
    flow = latest;
    refill(head,
      heading({back: ['Flows', '#/flows'], title: flow.name, status: healthBadge(flow), text: flow.description, actions: actions()}),
      h('div.row.spread', flow.source ? route(flow) : h('span'), builder && management()));
    refill(state, notes(flow), overview(flow));
    if (changed) {
      details.panel.firstChild.reload();
    }
    asked.firstChild?.refresh();
    notice(flow.job);
  }

  const watcher = watch(signal, flow, read, show);
  details.select(tab);
  show(flow);
  return h('div.stack', head, watcher.notice, asked, noticed, state, h('section.card', details.list, details.panel));
}

/** Differs when the lists may have changed. */
const activity = flow => JSON.stringify([flow.recent.at(-1), flow.waitingEvents]);

function overview(flow) {
  const {lastRun, watermark, parked} = flow;
  const next = flow.retryAt ?? flow.nextRun;
  return [
    tiles(
      ['Last run', lastRun ? time(lastRun.started, relativeTime) : 'Never',
        lastRun && h('a', {href: `#/runs/${lastRun.run}`}, `Receipt of run ${lastRun.run}`)],
      ['Next run', nextRun(flow), next && !flow.paused ? shortTime(next) : 'Nothing is scheduled'],
      ['Watermark', time(watermark) ?? '–', watermark ? 'The source is read up to here' : 'Nothing has been read'],
      ['Parked', number(parked), parked ? 'Each run tries them again' : 'Nothing is set aside', parked > 0 && 'warn']),
    flow.recent.length > 0 && chart(flow.recent),
  ];
}
