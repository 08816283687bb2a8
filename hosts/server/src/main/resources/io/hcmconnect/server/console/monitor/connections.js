// The connections, services and servers that are set up, and their checks.
import {get, path, post} from '../lib/api.js';
import {fill, h} from '../lib/dom.js';
import {count, words} from '../lib/format.js';
import {badge} from '../ui/badge.js';
import {heading} from '../ui/heading.js';
import {icon} from '../ui/icon.js';
import {empty, problem} from '../ui/states.js';
import {table} from '../ui/table.js';

const KINDS = {connection: 'Connection', service: 'REST or SOAP service', sftp: 'SFTP server'};
const WORST_FIRST = ['failed', 'warning', 'passed', 'skipped'];
const COLUMNS = [
  ['Step', finding => words(finding.subject)],
  ['Result', finding => badge(finding.status)],
  ['Detail', finding => finding.detail, 'prose wide'],
];

export async function connectionsPage() {
  const cards = (await get('checks')).connections.map(card);
  const checkAll = async () => {
    for (const {check} of cards) {
      await check();
    }
  };
  return h('div.stack',
    heading({
      title: 'Connections',
      text: 'A check signs in and reads a little. It changes nothing.',
      actions: cards.length > 1 && h('button', {onclick: checkAll}, icon('check'), 'Check all'),
    }),
    cards.length ? cards.map(({element}) => element)
      : h('div.card', empty('plug', 'Nothing is set up', 'The administrator adds connections in the server’s folder.')));
}

function card({name, kind, flows}) {
  const [verdict, details] = [h('span', {role: 'status'}), h('div.findings')];
  let running;
  const run = async () => {
    fill(verdict, badge('checking'));
    fill(details);
    try {
      const {findings} = await post('checks', {name});
      fill(verdict, badge(WORST_FIRST.find(status => findings.some(finding => finding.status === status)) ?? 'skipped'));
      const troubles = findings.filter(({status}) => status === 'failed' || status === 'warning');
      fill(details,
        troubles.length > 0 && table(`Problems of ${name}`, COLUMNS, troubles),
        troubles.length < findings.length
          && h('details', h('summary', `All ${count(findings.length, 'step')}`), table(`Steps of ${name}`, COLUMNS, findings)));
    } catch (error) {
      fill(verdict);
      fill(details, h('div.padded', problem(error)));
    }
    running = null;
  };
  const check = () => running ??= run();
  const users = flows.map((flow, index) => [index ? ', ' : ' · Used by ', h('a', {href: path`#/flows/${flow}`}, flow)]);
  const element = h('section.card', {'aria-label': name},
    h('div.padded.connection',
      h('div', h('div.row', h('h2', name), verdict), h('small', KINDS[kind], flows.length ? users : ' · No flow uses it')),
      h('button', {'aria-label': `Check ${name}`, onclick: check}, 'Check')),
    details);
  return {element, check};
}
