/** Stands in for the reels, which need a screen. */
export class Reels {
  show() {}
  spin() {}
  linger() {}
  halt() {}
  stop() {}
  expand() {}
  respin() {}
  stopRespin() {}
  gather() {}
  cascade() {}
  highlight() {}
}
