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

const CONTROLS = 'a, button, input, select, textarea, summary, [tabindex="0"]';
const identity = control => [control.tagName, control.ariaLabel ?? control.getAttribute('href') ?? control.textContent].join();

/** Notes which of an element's controls has the focus. The result gives it to that control's successor, or else to a neighbour. */
export function focusKeeper(element) {
  const focused = document.activeElement;
  const controls = () => [...element.querySelectorAll(CONTROLS)];
  const position = controls().indexOf(focused);
  return () => {
    if (position >= 0) {
      const twins = controls().filter(control => !control.disabled && identity(control) === identity(focused));
      const next = twins.length === 1 ? twins[0] : controls().slice(0, position + 1).findLast(control => !control.disabled);
      (next ?? element.closest('[tabindex]'))?.focus({preventScroll: twins.length === 1});
    }
  };
}

/** Like fill, but the keyboard's focus stays. */
export function refill(element, ...children) {
  const restoreFocus = focusKeeper(element);
  fill(element, children);
  restoreFocus();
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
