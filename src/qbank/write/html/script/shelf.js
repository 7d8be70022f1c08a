// The browser's storage.


/** Null for what is not JSON. */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

const listed = (value) => (Array.isArray(value) ? value : []);

/** A browser may refuse storage; the page then works until it is closed. */
class Shelf {
  constructor(area) {
    this.area = area;
    this.failed = false;
  }

  key(name) {
    return `qbank/${DATA.scope}/${name}`;
  }

  use(action) {
    try {
      return action(window[this.area]);
    } catch {
      this.failed = true;
      return null;
    }
  }

  get(name) {
    return parsed(this.use((area) => area.getItem(this.key(name))));
  }

  set(name, value) {
    this.use((area) => area.setItem(this.key(name), JSON.stringify(value)));
  }

  remove(name) {
    this.use((area) => area.removeItem(this.key(name)));
  }
}

const lasting = new Shelf("localStorage");
const thisTab = new Shelf("sessionStorage");
