/** The socket to the class. It comes back by itself after a drop or a sleep. */

export class Channel {
  /**
   * @param {string} api
   * @param {(message: any) => void} heard
   * @param {() => void} opened
   */
  constructor(api, heard, opened) {
    Object.assign(this, { api, heard, opened });
    this.connect();
  }

  connect() {
    this.socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${this.api}/class`);
    this.socket.onopen = this.opened;
    this.socket.onmessage = ({ data }) => this.heard(JSON.parse(data));
    this.socket.onclose = () => setTimeout(() => this.connect(), 500 + 1000 * Math.random());
  }

  /**
   * @param {string} say
   * @param {object} [details]
   * @returns {boolean} Whether it could be sent.
   */
  send(say, details = {}) {
    if (this.socket.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify({ say, ...details }));
    return true;
  }
}
