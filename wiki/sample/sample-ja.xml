<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="ja">
<siteinfo>
  <sitename>汐見線沿線案内</sitename>
  <dbname>sample-ja</dbname>
  <case>first-letter</case>
  <namespaces>
    <namespace key="0"/>
    <namespace key="6">ファイル</namespace>
    <namespace key="10">Template</namespace>
    <namespace key="14">カテゴリ</namespace>
  </namespaces>
</siteinfo>

<page><title>汐見線</title><ns>0</ns><id>1</id><revision><id>101</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve"><![CDATA['''汐見線'''（しおみせん）は、このサンプルのために作られた架空の鉄道路線である。[[汐見駅]]から[[月ノ浦温泉]]までの海沿いを走る。<ref>『汐見線の百年』3頁。</ref>

== 歴史 ==
汐見駅は1926年に開業した。当初は[[藻塩]]を運ぶ貨物列車が中心だったが、[[かもめ橋梁]]が完成すると湯治客が増えた。

{| class="wikitable"
! 駅 !! 距離（km）
|-
| [[汐見駅|汐見]] || 0.0
|-
| 塩浜 || 4.2
|-
| [[月ノ浦温泉]] || 11.8
|}
[[カテゴリ:鉄道]]]]></text></revision></page>

<page><title>汐見駅</title><ns>0</ns><id>2</id><revision><id>102</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve"><![CDATA[{{Infobox 駅
| 駅名 = 汐見駅
| 路線 = [[汐見線]]
| ホーム = 1面2線
}}
'''汐見駅'''（しおみえき）は[[汐見線]]の起点で、木造の駅舎が今も使われている。汐見駅は1926年に開業した。<ref>『汐見町誌』下巻、88頁。</ref>

売店では[[藻塩]]のおにぎりが人気で、朝は[[月ノ浦温泉]]へ向かう人々でにぎわう。
[[カテゴリ:鉄道]]]]></text></revision></page>

<page><title>かもめ橋梁</title><ns>0</ns><id>3</id><revision><id>103</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve"><![CDATA['''かもめ橋梁'''は、[[汐見線]]が入り江を渡る赤い鉄橋である。長さは180メートルで、風の強い日には列車が[[汐見駅]]で待機する。

[[月ノ浦温泉]]の露天風呂からは、橋を渡る列車がよく見える。
[[カテゴリ:鉄道]]]]></text></revision></page>

<page><title>月ノ浦温泉</title><ns>0</ns><id>4</id><revision><id>104</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve"><![CDATA['''月ノ浦温泉'''（つきのうらおんせん）は、[[汐見線]]の終点にある小さな温泉地である。源泉の温度は58度で、湯には塩分が多い。<ref>『汐見町誌』上巻、41頁。</ref>

その熱は[[藻塩]]づくりにも使われる。[[かもめ橋梁]]までは歩いて十分ほどである。
[[カテゴリ:観光]]]]></text></revision></page>

<page><title>藻塩</title><ns>0</ns><id>5</id><revision><id>105</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve"><![CDATA['''藻塩'''（もしお）は、海藻をひたした海水を煮つめて作る薄茶色の塩である。[[月ノ浦温泉]]の蒸気で三日かけて乾かす。

かつては[[汐見線]]の貨車で[[汐見駅]]へ運ばれた。
[[カテゴリ:観光]]]]></text></revision></page>
</mediawiki>
