import { signal } from "@preact/signals";
import { Centrifuge, type ConnectedContext } from "centrifuge";
import { StoredValue } from "../storage";
import { Connection } from "./connection";
import type { Http } from "./http";
import { Press } from "./press";
import type { Message, Push, ToppedUp, Welcome } from "./protocol";

/** From "gave_up" on, the link stays down until the player acts. */
export type LinkState =
  | "connecting"
  | "online"
  | "reconnecting"
  | "retry"
  | "in_line"
  | "leaving"
  | "gave_up"
  | "no_balance"
  | "denied"
  | "refused"
  | "kicked"
  | "sent_away"
  | "left_unpaid"
  | "left";

const retryCode = 1000;
const inLine = /^in_line: ahead=(\d+) wait_ms=(\d+)/;
const maxRetries = 5;
/** How long leaving waits for the cash-out to begin. Without an answer, the platform misses the connection by itself. */
const cashOutWaitMs = 2500;
const closeCodes: Record<number, LinkState> = { 4501: "no_balance", 4502: "denied", 4503: "kicked" };
const closeReasons: Record<string, LinkState> = {
  sent_away: "sent_away",
  "denied: the merchant refused the player": "refused",
};
/** A reload that is turned away gets no welcome, and must still say truly where the money is. */
const wasSeamless = () => new StoredValue<boolean>(() => sessionStorage, "slotd:seamless");

/** Keeps the player connected for as long as the platform allows, and passes each new connection to `onConnection`. */
export class Link {
  readonly state = signal<LinkState>("connecting");
  readonly retries = signal(0);
  /** About how many players are ahead, while this one is in line. */
  readonly ahead = signal(0);
  readonly press = new Press();
  /** Whether the player's money stays with the merchant, as of the latest connect. */
  readonly seamless = signal(wasSeamless().get() ?? false);
  /** The player's id, known after the first connect. */
  uid = 0;
  onConnection: (connection: Connection) => void = () => {};
  onJackpot: (pool: number) => void = () => {};
  onFreeRounds: () => void = () => {};
  onPush: (push: Push) => void = () => {};
  onTopUp: (news: ToppedUp) => void = () => {};
  onBalanceChanged: () => void = () => {};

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
        this.stop(closeReasons[reason] ?? closeCodes[code] ?? "gave_up");
      }
    });
    // The SDK would keep dialling a network that is not there.
    addEventListener("offline", () => this.active && this.stop("reconnecting"));
    addEventListener("online", () => this.state.value === "reconnecting" && this.client.connect());
  }

  /** Connects a page that has just loaded. A hidden one waits to be seen, or it could take over from a game in play. */
  open() {
    if (document.hidden) {
      document.addEventListener("visibilitychange", () => this.open(), { once: true });
    } else if (this.press.id) {
      this.reconnect();
    } else {
      this.takeOver();
    }
  }

  /** Connects because the player asked, which takes the session from any other window or device. */
  takeOver() {
    this.press.renew();
    this.reconnect();
  }

  /** Connects automatically, which the platform refuses if the player has opened a game elsewhere since. */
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

  /**
   * Ends the connection and has the balance sent back. Before that, `finish` has the connection to itself: whoever
   * else was using it has seen it end. If that fails the result is false, and the player should read why before going.
   * A link that is already down keeps its state, so that its screen stays.
   */
  async leave(api: Pick<Http, "leave">, finish?: (connection: Connection) => Promise<void>): Promise<boolean> {
    const [last, wasOnline] = [this.connection, this.state.value === "online"];
    if (this.active) {
      this.state.value = "leaving";
    }
    last?.end();
    let finished = true;
    if (last && wasOnline && finish) {
      this.connection = new Connection(this.client, last.clientId, last.welcome);
      await finish(this.connection).catch(() => {
        finished = false;
      });
    }
    this.stop(this.state.value); // First, or the SDK would answer the cash-out by connecting again.
    if (last) {
      const tooLong = new Promise((done) => setTimeout(done, cashOutWaitMs));
      await Promise.race([api.leave(last.clientId).catch(() => {}), tooLong]);
    }
    if (this.state.value === "leaving") {
      this.state.value = finished ? "left" : "left_unpaid";
    }
    return finished;
  }

  /** Centrifugo's id of the connection, while there is one. */
  get clientId() {
    return this.state.peek() === "online" ? this.connection?.clientId : undefined;
  }

  private get active() {
    return ["connecting", "online", "reconnecting", "retry", "in_line"].includes(this.state.value);
  }

  private admit({ client, data }: ConnectedContext) {
    this.press.admitted();
    const { uid, seamless = false } = data as Welcome;
    this.uid = uid;
    this.seamless.value = seamless;
    wasSeamless().set(seamless);
    this.retries.value = 0;
    this.connection = new Connection(this.client, client, data); // First, for those who follow the state.
    this.state.value = "online";
    this.onConnection(this.connection);
  }

  private interrupted() {
    this.connection?.end();
    if (this.state.value === "online") {
      this.state.value = "reconnecting";
    } else if (this.state.value === "leaving") {
      this.stop("leaving");
    }
  }

  /** Gives up after five more tries. But for a player who was in the game, the SDK retries a lost network for ever. */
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

  /** Waiting in line is progress, so it does not count as a failed try. */
  private waitInLine(ahead: number, waitMs: number) {
    this.retries.value = 0;
    this.ahead.value = ahead;
    this.tryLater("in_line", waitMs);
  }

  /** Uses a timer of our own, since the SDK's pauses grow and the protocol asks for fixed ones. */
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
        // When this page reconnects, its own earlier connection is kicked too. That kick must not stop the new one.
        if (message.data.client === this.connection?.clientId && !this.connection.signal.aborted) {
          this.stop(message.data.reason === "sent_away" ? "sent_away" : "kicked");
        }
        return;
      case -1109:
        return this.onFreeRounds();
      case -1101:
        return this.onJackpot(message.data.jackpot);
      case -1110:
        return this.onTopUp(message.data);
      case -1111:
        return this.onBalanceChanged();
      case -1102:
      case -1103:
      case -1104:
      case -1105:
      case -1106:
      case -1107:
      case -1108:
        return this.onPush(message);
    }
  }
}
