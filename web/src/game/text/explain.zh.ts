import type { explainEn } from "./explain.en";

const list = (word: string) => (items: string[]) => items.join("、").replace(/、(?=[^、]*$)/, ` ${word} `);
const [and, or] = [list("和"), list("或")];

export const explainZh: typeof explainEn = {
  and,
  or,
  between: (least, most) => `${least} 至 ${most}`,
  count: ({ from, to }) => (!to ? `${from} 个或更多` : to === from ? `${from} 个` : `${from}-${to} 个`),

  anywhere: {
    title: "任意位置赔付",
    rule: "相同符号不论位置，按其在画面上的总个数赔付。不同符号的赢分相加。",
    example: (n) => `任意位置出现 ${n} 个即中奖`,
  },
  clusters: {
    title: "集群赔付",
    rule: "上下或左右相连的相同符号组成一个集群。每个集群按其大小赔付，各集群相加。",
    example: (n) => `${n} 个相连的集群`,
  },
  upToWays: (n) => `最多 ${n.toLocaleString("zh-CN")} 路`,
  groupCard: (mixed, anywhere) => (anywhere ? "线上任意位置" : mixed ? "任意混合" : undefined),
  groupRule: "共用一组赔付的几种符号可以任意混合，赢得该组赔付。",
  looseGroupRule: (symbols) => `标有“线上任意位置”的赔付不要求${symbols}连续出现。`,
  looseWildRule: (multiply) => `百搭不计入其个数${multiply ? "，但线上百搭的倍数仍然有效" : ""}。`,
  reels: {
    title: "转轴",
    numbered: (reels) => `第 ${reels.join("、")} 轴`,
    heights: (heights) =>
      heights.length === 1 ? `每轴显示 ${heights[0]} 个符号。` : `从左起，各轴依次显示 ${heights.join("、")} 个符号。`,
    drawn: "每次旋转重新抽取各轴的高度。",
    wild: (reels, wild) => `${reels}只出现${wild}。`,
    twins: (reels) => `${reels}总是出现相同的符号。`,
    large: (reels, wide, tall) =>
      `${reels}合为一体转动，其上的符号宽 ${wide} 格、高 ${tall} 格，在画面上占几格就算几个。`,
  },

  wild: {
    title: (symbol) => `百搭 ${symbol}`,
    standsIn: (except) => (except ? `可代替除${except}以外的所有符号。` : "可代替所有其他符号。"),
    notInGroup: (symbols) => `不参与${symbols}的组合赔付。`,
    alone: "即使组合中没有被代替的符号本身，也可按该符号中奖。",
    notAlone: "中奖组合中至少要有一个被代替的符号本身。",
    servesAll: (pays) => `可同时计入多种符号${pays ? "，自身的赔付另计" : ""}。`,
    onReels: (factor, reels) => `${reels}为 ${factor}`,
    multiplies: (factors) => `代替其他符号中奖时，赢分乘以其倍数：${factors.join("；")}。`,
    drawn: "倍数在落下时随机抽取。",
    eachWay: "每一路乘以该路中每个百搭的倍数。",
    together: {
      product: "同一组合中多个百搭的倍数相乘。",
      sum: "同一组合中多个百搭大于 ×1 的倍数相加。",
      highest: "同一组合中有多个百搭时，只取最高的倍数。",
    },
    expands: {
      reel: "出现时扩展，覆盖所在的整轴。",
      row: "出现时扩展，覆盖所在的整行。",
      around: "出现时扩展，覆盖周围各格（含斜角）。",
    },
    coversNoWild: "不会覆盖其他百搭。",
    coverMultiplies: (drawn) =>
      drawn ? "被覆盖的每一格都取该轴最上方同种百搭的倍数。" : "被覆盖的每一格都带有此百搭在该格的倍数。",
    stillCounts: (symbols) => `被覆盖的${symbols}仍有其特殊作用。`,
    coverIsNoScatter: "被它覆盖的格子不会因此计为分散符号。",
    coversAgain: "连消时下落的是原本的符号；此百搭若仍在画面上，会再次扩展。",
  },

  scatter: {
    title: (symbol) => `分散符号 ${symbol}`,
    bonusCard: "分散符号：触发奖励游戏",
    counts: {
      cells: "出现在任何位置都计数。",
      reels: "每个出现它的轴计为一个。",
      run: "须从第一轴起出现在相邻各轴上，每轴计为一个。",
      line: "须从第一轴起沿赔付线连续出现才计数。",
    },
    eachLine: "每条线按各自的个数获奖。",
    longestLine: "免费旋转只按最长的一条线奖励。",
    with: (symbols) => `${symbols}也一并计数。`,
    noStandIn: "除此之外，百搭不计入其个数。",
    firstScreenOnly: "只在转轴停下时计数，连消补落的不计。",
    unless: (count, symbol) => `同一画面上${symbol}计满 ${count} 个时，此符号不带来任何奖励。`,
    pays: "其分散赔付与其他赢分相加。",
    picks: (count, symbol, picks) => `${count}${symbol}触发奖励游戏，可抽取 ${picks} 次。`,
    boxes: (boxes, worth) => `每次打开一个未开过的宝箱。有奖的宝箱共 ${boxes} 个，奖金为 ${worth}。`,
    wheel: (worth) => `每次抽得一份奖金：${worth}。`,
    stops: (stops) => `另有 ${stops} 个宝箱会提前结束奖励游戏，但第一次不会抽到。`,
    prizes: "抽取由系统随机完成。奖金相加，不乘任何倍数。",
  },

  scattersBurst: "带来赔付或奖励的分散符号也会消除。",
  multipliersMeet: "不同种类的倍数同时生效时，彼此相乘。",
  multiplierSymbol: {
    title: (symbol) => `倍数符号 ${symbol}`,
    card: "提高赢分倍数",
    shows: (values) => `每个都带有一个倍数：${values}。`,
    byReel: (cascades) => `同一轴上的倍数相同${cascades ? "，每次连消后重新抽取" : ""}。`,
    stays: "此符号不会被消除。",
    screen: "画面上的倍数相加，该画面的赢分乘以其总和。",
    wholeSpin: (cascades) =>
      cascades
        ? "连消结束后，画面上的倍数相加，本次旋转各画面的全部赢分乘以其总和。"
        : "画面上的倍数相加，该画面的赢分乘以其总和。",
  },
  multiplierCells: {
    title: "倍数格",
    rule: (rungs) =>
      `中奖的格子会留下标记，每中奖一次升一档：${rungs}，之后保持最后一档。此后的中奖组合乘以其各格大于 ×1 的标记之和。`,
    cleared: (kept) => (kept ? "付费旋转结束后标记清除；免费旋转中的标记保留到最后一次。" : "每次旋转结束后标记清除。"),
    noScatters: "分散赔付既不留下标记，也不乘以标记。",
  },
  fullReels: {
    title: "满轴",
    rule: (symbols) => `整轴都是同一种符号（${symbols}）即为满轴。`,
    with: (symbols) => `${symbols}可算作该符号。`,
    afterWilds: "在百搭扩展之后判定。",
    band: (count, factor) => `${count}满轴 ×${factor}`,
    multiplies: (bands) => `按满轴最多的一种符号，该画面的赢分乘以：${bands.join("，")}。`,
    noScatters: "分散赔付不乘此倍数。",
  },
  spinMultiplier: {
    title: "旋转倍数",
    rule: (values, drawn) => `每次旋转${drawn ? "随机抽取" : "都有"}一个倍数，用于其各画面的赢分：${values}。`,
  },

  free: {
    title: (title) => `免费旋转中：${title}`,
    instead: "以下内容取代上文的同一节。",
    only: "仅在免费旋转中适用。",
    gone: "免费旋转中不适用。",
    addUp: (most) => `不同分散符号奖励的次数相加，最多 ${most} 次。`,
    drawnMultiplier: (values) => `开始时随机抽取一个倍数，用于其间的赢分：${values}。`,
    otherAwards: (most) => `其间改按以下条件再次触发，每局最多 ${most} 次：`,
    keepsLadder: "连消倍数不随每次免费旋转重置，而是延续下去。",
    keepsTotal: (symbol) =>
      `一次免费旋转中奖且结束时画面上有${symbol}，其倍数之和就计入累计倍数，该次赢分改为乘以整个累计倍数。累计倍数保留到最后一次免费旋转，但结束时没有该符号的旋转不乘累计倍数。`,
    stickyBefore: (symbols) => `触发免费旋转的那次旋转中落下的${symbols}，在全部免费旋转中保留。`,
    stickyDuring: (symbols) => `免费旋转中落下的${symbols}，在其余各次中保留。`,
    stickyCovers: "它覆盖的格子也一并保留。",
    stickyInCascades: "连消补落的不保留。保留的百搭可被消除，下次旋转时回到原位。",
    stickyIsNoScatter: "保留下来的百搭不计为分散符号。",
  },
  chosen: {
    title: "扩展符号",
    drawn: (symbols, several) =>
      several ? `免费旋转开始时，随机选出一种扩展符号：${symbols}。` : `免费旋转中，${symbols}是扩展符号。`,
    expands: (lines) =>
      `每次免费旋转后，统计出现它的轴数，不要求相邻。若赔付表列有该个数，它就铺满这些轴，并在全部 ${lines} 条赔付线上各赔一次。`,
    noLineWins: "第一轴上是该符号的赔付线，不再从第一轴起按普通方式赔付该符号。",
    notMultiplied: (symbol) => `此项赢分不乘${symbol}的倍数。`,
  },
  hold: {
    title: "锁定重转",
    card: "现金符号：触发重转",
    shows: (cash, worth) => `每个${cash}都带有一个金额：${worth}。`,
    starts: (count, cash, cascades, freeSpins) =>
      `${cascades ? "连消结束后，" : ""}画面上有 ${count}${cash}即触发重转${freeSpins ? "，免费旋转中也可触发" : ""}。个数不足则不赔付。`,
    respins: (respins, chance) =>
      `触发重转的符号锁定，其余格子清空，您获得 ${respins} 次重转。每次重转中，每个空格有 ${chance} 的概率落下新的一个；它同样锁定，并使重转次数恢复为 ${respins} 次。`,
    pays: "重转用完或画面填满时，赢得全部金额。",
    fullScreen: (cells, prize) => `填满全部 ${cells} 格另奖 ${prize}。`,
    notMultiplied: "这些金额不乘任何倍数。",
  },

  jackpotAsLanded: "以百搭扩展之前落下的符号为准。",
  mode: {
    title: { freeSpin: "购买免费旋转", holdAndWin: "购买锁定重转", ante: "加注" },
    costs: (times, price) => `每局价格为注额的 ${times} 倍，按当前注额为 ${price}。`,
    upTo: (bet) => `仅在注额不超过 ${bet} 时提供。`,
    brings: {
      freeSpin: "第一次旋转必定触发免费旋转。",
      holdAndWin: "第一次旋转必定触发重转。",
      ante: "有单独的中奖概率，不保证中奖。",
    },
    byBet: (capped) => `赔付${capped ? "和最高赢分" : ""}按注额计算，而不是按价格。`,
    byPrice: (jackpot) => `计算限额${jackpot ? "和奖池" : ""}时，全部价格都算作下注。`,
    ownTables: "以上适用于普通下注。其他价格的一局有各自的返还率，见上文。",
    noBuying: "不提供购买特色玩法。",
    noAnte: "不提供加注。",
  },
};
