// The source's filter, as a tree and as text. The server turns each into the other.
import {get, post} from '../lib/api.js';
import {h, refill} from '../lib/dom.js';
import {field, select} from '../ui/form.js';
import {addButton, iconButton} from '../ui/icon.js';
import {empty, problem, region} from '../ui/states.js';
import {comparisonEditor, fieldCatalog, isUnfinished, newComparison} from './comparison.js';
import {more, needsSource, objectOf, readsFile, section} from './controls.js';
import {pickField} from './finder.js';
import {sortEditor} from './sort.js';

const KEY = 'source.where';
const PAUSE = 300;

// Each draft's tree, which may hold more than its text does: an unfinished condition, or spare values.
const trees = new WeakMap();
const textOfTree = new WeakMap();

export async function filterStep({draft, go}) {
  const object = objectOf(draft, 'source');
  if (!object) {
    return readsFile(draft)
      ? empty('table', 'A file is read whole', 'Leave rows out with a calculated filter.', h('button', {onclick: () => go('Calculate')}, 'Calculate'))
      : needsSource(go);
  }
  // A new form of pick lists may still be converting the filter's values.
  const [{sortable}] = await Promise.all([get('object', object), draft.isPending('source.picklists') && draft.check()]);
  const context = {object, catalog: fieldCatalog(object), pickLists: draft.get('source.picklists')};
  const tree = region();
  let timer;
  const text = h('textarea.code', {
    rows: 2,
    spellcheck: 'false',
    value: draft.get(KEY) ?? '',
    oninput: () => {
      draft.set(KEY, text.value.trim());
      tree.inert = true;
      clearTimeout(timer);
      timer = setTimeout(showTree, PAUSE);
    },
  });
  const asText = more('As text', false, field('Filter', text, 'Editing it changes the conditions above.'));

  function showTree() {
    tree.load(async () => {
      try {
        const kept = trees.get(draft);
        const root = kept && (draft.isPending(KEY) || textOfTree.has(kept) && textOfTree.get(kept) === draft.get(KEY)) ? kept : await treeOf(draft.get(KEY));
        trees.set(draft, root);
        // A failure shows among the draft's mistakes.
        const changed = () => draft.setLater(KEY, () => textOf(root)).then(() => text.value = draft.get(KEY) ?? '', () => {});
        return groupEditor(root, {...context, changed});
      } catch (error) {
        asText.open = true;
        return problem(error);
      } finally {
        tree.inert = false;
      }
    });
  }

  showTree();
  return [
    section('Filter', 'Only matching records are read.'),
    tree, asText,
    (sortable || draft.get('source.orderBy')) && [h('hr'), section('Sort'), sortEditor(draft, object)],
  ];
}

function treeOf(where) {
  return where ? post('filter/tree', {where}) : {and: []};
}

async function textOf(root) {
  textOfTree.delete(root);
  const comparisons = node => node.field ? [node] : (node.and ?? node.or).flatMap(comparisons);
  const unfinished = comparisons(root).find(isUnfinished);
  if (unfinished) {
    throw new Error(`give ${unfinished.field} a value, or remove its condition.`);
  }
  const {where} = await post('filter/text', root);
  textOfTree.set(root, where);
  return where;
}

function groupEditor(group, context, remove) {
  const members = group.and ?? group.or;
  const element = h('div.group.stack.tight', {role: 'group', 'aria-label': 'Conditions'});

  function change(edit) {
    edit();
    context.changed();
    show();
  }

  async function addComparison() {
    const picked = await pickField(context.object, 'filter', 'Filter by');
    if (picked) {
      context.catalog.remember(picked);
      change(() => members.push(newComparison(picked)));
    }
  }

  function join(word) {
    delete group.and;
    delete group.or;
    group[word] = members;
    context.changed();
  }

  // Each member keeps its editor, so that a change to one does not load the others again.
  const editors = new WeakMap();

  function editor(member) {
    const drop = () => change(() => members.splice(members.indexOf(member), 1));
    if (!editors.has(member)) {
      editors.set(member, (member.field ? comparisonEditor : groupEditor)(member, context, drop));
    }
    return editors.get(member);
  }

  function show() {
    refill(element,
      h('div.row.spread',
        members.length || remove
          ? select([['and', 'All of these'], ['or', 'Any of these']], group.and ? 'and' : 'or', join, 'How the conditions combine')
          : h('p.muted', 'No conditions: every record is read.'),
        remove && iconButton('close', 'Remove the group', remove)),
      members.map(editor),
      h('div.row',
        addButton('Add a condition', addComparison),
        addButton('Add a group', () => change(() => members.push(group.and ? {or: []} : {and: []})))));
  }

  show();
  return element;
}
