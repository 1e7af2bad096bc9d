import type { Message, Welcome } from "../net/protocol";

export interface Command {
  code: number;
  data: object;
}

/** Stands in for the SDK's client. A test plays the server's part through the methods from `admit` on. */
export class Centrifuge {
  /** The client that the page under test made last. */
  static latest: Centrifuge;

  /** What each connect has sent. */
  readonly connects: object[] = [];
  state: "disconnected" | "connecting" | "connected" = "disconnected";
  clientId = "";
  onCommand: (command: Command) => void = () => {};
  private readonly listeners = new Map<string, (context: object) => void>();

  constructor(
    _url: string,
    private readonly options: { getData(): Promise<object> },
  ) {
    Centrifuge.latest = this;
  }

  on(event: string, listener: (context: object) => void) {
    this.listeners.set(event, listener);
  }

  connect() {
    if (this.state === "disconnected") {
      this.dial();
    }
  }

  disconnect() {
    if (this.state !== "disconnected") {
      this.close(0);
    }
  }

  async publish(_channel: string, command: Command) {
    this.onCommand(command);
  }

  admit(betLevels = [20, 100], seamless?: boolean) {
    this.expectConnect();
    this.state = "connected";
    this.clientId = `client-${this.connects.length}`;
    const data: Welcome = { uid: 7, gameId: "ox", channel: "player", betLevels, seamless };
    this.emit("connected", { client: this.clientId, data });
  }

  /** Answers a connect with "try again". */
  defer(message = "retry") {
    this.expectConnect();
    this.emit("error", { type: "connect", error: { code: 1000, message } });
  }

  failToReach() {
    this.expectConnect();
    this.emit("error", { type: "transport", error: { code: 2, message: "transport closed" } });
  }

  /** Loses the connection, after which the SDK dials again by itself. */
  drop() {
    this.dial();
  }

  close(code: number, reason = "") {
    this.state = "disconnected";
    this.emit("disconnected", { code, reason });
  }

  push(data: Message | Command) {
    this.emit("publication", { data });
  }

  private dial() {
    this.state = "connecting";
    this.emit("connecting", {});
    void this.options.getData().then((data) => this.connects.push(data));
  }

  private expectConnect() {
    if (this.state !== "connecting") {
      throw new Error(`the page is ${this.state}, so there is no connect to answer`);
    }
  }

  private emit(event: string, context: object) {
    this.listeners.get(event)?.(context);
  }
}
