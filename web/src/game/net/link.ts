import { signal } from "@preact/signals";
import { Centrifuge, type ConnectedContext } from "centrifuge";
import { Connection } from "./connection";
import { Press } from "./press";
import type { Message, News, Welcome } from "./protocol";

/** The last six last until the player acts. */
export type LinkState =
  | "connecting"
  | "online"
  | "reconnecting"
  | "retry"
  | "in_line"
  | "gave_up"
  | "no_balance"
  | "denied"
  | "kicked"
  | "sent_away"
  | "left";

const retryCode = 1000;
const inLine = /^in_line: ahead=(\d+) wait_ms=(\d+)/;
const maxRetries = 5;
const closeCodes: Record<number, LinkState> = { 4501: "no_balance", 4502: "denied", 4503: "kicked" };

/** Keeps the player connected for as long as the platform allows, and hands each new connection over. */
export class Link {
  readonly state = signal<LinkState>("connecting");
  readonly retries = signal(0);
  /** About how many players are ahead, while this one is in line. */
  readonly ahead = signal(0);
  readonly press = new Press();
  /** The player's, from the first connect on. */
  uid = 0;
  onConnection: (connection: Connection) => void = () => {};
  onJackpot: (pool: number) => void = () => {};
  onNews: (news: News) => void = () => {};

  private readonly client: Centrifuge;
  private connection?: Connection;
  private nextTry?: number;

  constructor(wsUrl: string, token: string) {
    this.client = new Centrifuge(wsUrl, {
      getData: async () => ({ token, waitInLine: true, autoSettle: true, ...this.press.data }),
      minReconnectDelay: 1000,
      maxReconnectDelay: 3000,
    });
    this.client.on("connected", (context) => this.admit(context));
    this.client.on("publication", ({ data }) => this.receive(data));
    this.client.on("error", ({ type, error }) => {
      const [, ahead, waitMs] = (type === "connect" && inLine.exec(error.message)) || [];
      if (ahead) {
        this.waitInLine(Number(ahead), Number(waitMs));
      } else {
        this.failed(type === "connect" && error.code === retryCode);
      }
    });
    this.client.on("connecting", () => this.interrupted());
    this.client.on("disconnected", ({ code, reason }) => {
      if (code !== 0) {
        this.stop(reason === "sent_away" ? reason : (closeCodes[code] ?? "gave_up"));
      }
    });
    // The SDK would keep dialling a network that is not there.
    addEventListener("offline", () => this.active && this.stop("reconnecting"));
    addEventListener("online", () => this.state.value === "reconnecting" && this.client.connect());
  }

  /** Connects a page that has just loaded. One that loads out of sight is nobody's press until they look at it. */
  open() {
    if (document.hidden) {
      document.addEventListener("visibilitychange", () => this.open(), { once: true });
    } else if (this.press.id) {
      this.reconnect();
    } else {
      this.takeOver();
    }
  }

  /** Connects at the player's word, which takes the session from any other window or device. */
  takeOver() {
    this.press.renew();
    this.reconnect();
  }

  /** Connects unasked, which is refused if the player has opened a game elsewhere since. */
  reconnect() {
    this.client.disconnect();
    this.connection?.end();
    this.retries.value = 0;
    this.state.value = "connecting";
    this.client.connect();
  }

  stop(state: LinkState) {
    this.state.value = state;
    this.connection?.end();
    this.client.disconnect();
  }

  /** A player who has been turned away stays on the screen that says why. */
  leave() {
    if (this.active) {
      this.stop("left");
    }
  }

  private get active() {
    return ["connecting", "online", "reconnecting", "retry", "in_line"].includes(this.state.value);
  }

  private admit({ client, data }: ConnectedContext) {
    this.press.admitted();
    this.uid = (data as Welcome).uid;
    this.retries.value = 0;
    this.state.value = "online";
    this.connection = new Connection(this.client, client, data);
    this.onConnection(this.connection);
  }

  private interrupted() {
    this.connection?.end();
    if (this.state.value === "online") {
      this.state.value = "reconnecting";
    }
  }

  /** A player who was in the game waits for as long as it takes. One who was not is told after five more tries. */
  private failed(toldToRetry: boolean) {
    if (!toldToRetry && !["connecting", "retry", "in_line"].includes(this.state.value)) {
      return;
    }
    if (this.retries.value === maxRetries) {
      return this.stop("gave_up");
    }
    this.retries.value++;
    this.tryLater("retry", 1000);
  }

  /** The line moves, so no try counts against a player who is in it. */
  private waitInLine(ahead: number, waitMs: number) {
    this.retries.value = 0;
    this.ahead.value = ahead;
    this.tryLater("in_line", waitMs);
  }

  /** The SDK's own pause grows, and the protocol's does not. */
  private tryLater(state: LinkState, pauseMs: number) {
    this.stop(state);
    clearTimeout(this.nextTry);
    this.nextTry = window.setTimeout(() => this.state.value === state && this.client.connect(), pauseMs);
  }

  /** Only a reply's code reaches the connection, so no push, known or not, can be taken for an answer. */
  private receive(message: Message) {
    switch (message.code) {
      case -1001:
      case -1010:
      case -1011:
        return this.connection?.receive(message);
      case -1002:
        // A connect of this page evicts its last connection too, and word of that can overtake the new one's welcome.
        if (message.data.client === this.connection?.clientId && !this.connection.signal.aborted) {
          this.stop(message.data.reason === "sent_away" ? "sent_away" : "kicked");
        }
        return;
      case -1101:
        return this.onJackpot(message.data.jackpot);
      case -1102:
      case -1103:
      case -1104:
      case -1105:
      case -1106:
        return this.onNews(message);
    }
  }
}
