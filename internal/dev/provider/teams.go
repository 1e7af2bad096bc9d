package provider

// text is a name in each of the languages.
type text [len(languages)]string

var languages = [...]string{"en", "zh"}

var (
	sport  = text{"Football", "足球"}
	league = text{"Sandbox League", "沙盒联赛"}
	versus = text{" v ", " 对 "}
)

// A match takes the next team of each list. Their lengths share no factor, so every pair meets,
// and each is longer than the matches on offer are many, so no team is in two at once.
var (
	northern = []text{
		{"Amber Quay", "琥珀码头"},
		{"Brindlemoor Rovers", "斑纹荒原流浪者"},
		{"Cindervale", "余烬谷"},
		{"Dunmarrow Town", "邓马罗镇"},
		{"Foxglove Athletic", "毛地黄竞技"},
		{"Gullwick United", "鸥湾联"},
		{"Heronsgate Mill", "鹭门磨坊"},
		{"Inkwell Harbour", "墨池港"},
	}
	southern = []text{
		{"Juniper Sands", "杜松沙洲"},
		{"Kettlecombe", "壶谷"},
		{"Lantern Bay", "灯笼湾"},
		{"Mossbridge City", "苔桥城"},
		{"Nettlefen Wanderers", "荨麻泽漫游者"},
		{"Otterlock", "水獭闸"},
		{"Pebblewick Albion", "卵石村阿尔比恩"},
		{"Quillhaven", "羽笔港"},
		{"Thistledown Park", "蓟绒公园"},
	}
)
