// The worker's downloads: the entries of the manifest that page/shipping.py writes.

export class Downloads {
  /** `onProgress` takes what is loading, the bytes that have arrived and the bytes in all. */
  static async open(folder, onProgress) {
    const response = await fetch(`${folder}manifest.json`, { cache: "no-cache" });
    return Object.assign(new Downloads(), { folder, onProgress, manifest: await response.json() });
  }

  url(name) {
    return this.folder + this.manifest[name].pieces[0];
  }

  /** Fetch entries of one piece each, side by side, and return their bytes in order. */
  all(names, what) {
    const total = names.reduce((sum, name) => sum + this.manifest[name].size, 0);
    let loaded = 0;
    const fetchOne = async (name) => {
      const reader = (await fetch(this.url(name))).body.getReader();
      const chunks = [];
      for (let read = await reader.read(); !read.done; read = await reader.read()) {
        chunks.push(read.value);
        loaded += read.value.length;
        this.onProgress(what, loaded, total);
      }
      return this.#join(name, chunks);
    };
    return Promise.all(names.map(fetchOne));
  }

  /** Fetch an entry without returning to the event loop, as a running cell has to. */
  now(name, what) {
    const { pieces, size } = this.manifest[name];
    let loaded = 0;
    const chunks = pieces.map((piece) => {
      this.onProgress(what, loaded, size);
      const request = new XMLHttpRequest();
      request.open("GET", this.folder + piece, false);
      request.responseType = "arraybuffer";
      request.send();
      if (request.status !== 200) throw new Error(`${piece}: status ${request.status}`);
      loaded += request.response.byteLength;
      return new Uint8Array(request.response);
    });
    return this.#join(name, chunks);
  }

  // The size also exposes an error page or a login page that arrived in a file's place.
  #join(name, chunks) {
    const bytes = new Uint8Array(this.manifest[name].size);
    let filled = 0;
    for (const chunk of chunks) {
      bytes.set(chunk, filled);
      filled += chunk.length;
    }
    if (filled !== bytes.length) throw new Error(`${name} is incomplete`);
    return bytes;
  }
}
