import { words } from "../format";

/** The actions whose names do not read well as words. */
const actions: Partial<Record<string, string>> = {
  "game.stopped": "Game stopped for everyone",
  "player.seed_revealed": "Player's server seed revealed",
  "player.redacted": "Erased player taken out of the log",
  "seeds.retired": "Server seeds retired",
  "restore.begun": "Restore begun",
  "merchant.books_adopted": "Merchant's books adopted after a restore",
  "staff.factor_enrolled": "Second factor set up",
  "staff.factor_removed": "Second factor turned off",
  "staff.factor_reset": "Second factor reset",
  "staff.recovery_code_used": "Recovery code used",
  "staff.recovery_codes_renewed": "Recovery codes renewed",
  "staff.policy_changed": "Rule on second factors changed",
  "tournament.settle_asked": "Tournament asked to settle",
  "boards.configured": "Board rules set",
  "boards.result_rejected": "Result failed its check",
  "boards.result_withdrawn": "Result withdrawn",
  "boards.result_annotated": "Result annotated",
  "campaign.status_set": "Campaign status changed",
  "campaign.award_retried": "Award retried",
  "campaign.award_resolved": "Award resolved as delivered",
  "merchant.sports_changed": "Sports terms changed",
  "sports.file_read": "Feed message loaded from a file",
  "sports.event_saved": "Event added or moved",
  "sports.market_opened": "Market opened",
  "sports.market_traded": "Market held, freed or priced",
  "sports.limit_set": "Market's limit set",
  "sports.market_resulted": "Market resulted, cancelled or rolled back",
  "bet.debt_cleared": "Debt collected or written off",
};

export const actionName = (action: string) => actions[action] ?? words(action);
