// The only way that the console makes elements. A child that is not a node becomes a text node, never markup.

const PROPERTIES = new Set(['value', 'checked']);

/** h('a.button', {href}, 'Open'). Attributes are optional; absent and false ones and children are left out. */
export function h(spec, ...rest) {
  return build(tag => document.createElement(tag), spec, rest);
}

export function svg(spec, ...rest) {
  return build(tag => document.createElementNS('http://www.w3.org/2000/svg', tag), spec, rest);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(child => child != null && child !== false));
  return element;
}

const CONTROLS = 'a, button, input, select, textarea';

/** Like fill, but the keyboard's focus stays at the same position among the controls. */
export function refill(element, ...children) {
  const position = [...element.querySelectorAll(CONTROLS)].indexOf(document.activeElement);
  fill(element, children);
  if (position >= 0) {
    [...element.querySelectorAll(CONTROLS)].slice(0, position + 1).findLast(control => !control.disabled)?.focus();
  }
  return element;
}

let ids = 0;

export function uniqueId() {
  return `id${++ids}`;
}

function build(create, spec, rest) {
  const [tag, ...classes] = spec.split('.');
  const element = create(tag);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  fill(element, rest);
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null || value === false) {
      continue;
    } else if (name.startsWith('on')) {
      element.addEventListener(name.slice(2), value);
    } else if (PROPERTIES.has(name)) {
      element[name] = value;
    } else {
      element.setAttribute(name, value === true ? '' : value);
    }
  }
  element.classList.add(...classes);
  return element;
}
