<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="zh">
<siteinfo>
  <sitename>雾岭志</sitename>
  <dbname>sample-zh</dbname>
  <case>first-letter</case>
  <namespaces>
    <namespace key="0"/>
    <namespace key="6">文件</namespace>
    <namespace key="10">模板</namespace>
    <namespace key="14">分类</namespace>
  </namespaces>
</siteinfo>

<page><title>雾岭</title><ns>0</ns><id>1</id><revision><id>101</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve"><![CDATA[{{Infobox 山
| 名称 = 雾岭
| 海拔 = 1460米
| 物产 = [[雾岭茶]]
}}
'''雾岭'''是本示例虚构的一座山，一年中约有两百天笼罩在雾里。山坡上种着[[雾岭茶]]，[[竹溪]]从北坡流下。<ref>《雾岭山志》卷一。</ref>

== 交通 ==
进山的路只有一条，要经过[[望云桥]]。望云桥于1934年建成通行。此前，茶叶全靠[[竹排]]运出山外。
[[分类:地理]]]]></text></revision></page>

<page><title>雾岭茶</title><ns>0</ns><id>2</id><revision><id>102</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve"><![CDATA['''雾岭茶'''是产于[[雾岭]]的半发酵茶，汤色金黄，带有兰花香。茶农用[[竹溪]]的水泡茶，如今也用-{zh-hans:软件;zh-hant:軟體}-记录每一批的焙火温度。

== 采摘 ==
{| class="wikitable"
! 茶季 !! 月份 !! 占全年产量
|-
| 春茶 || 四月 || 60%
|-
| 秋茶 || 九月 || 40%
|}
制好的茶经[[望云桥]]运往山下。<ref>《雾岭山志》卷四。</ref>
[[分类:物产]]]]></text></revision></page>

<page><title>望云桥</title><ns>0</ns><id>3</id><revision><id>103</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve"><![CDATA['''望雲橋'''是橫跨[[竹溪]]的三孔石拱橋，位於[[雾岭|霧嶺]]北麓。望雲橋於1934年建成通行。<ref>《竹溪橋樑記》，第12頁。</ref>

橋面寬四公尺，欄杆上刻著採摘[[雾岭茶|霧嶺茶]]的圖案。橋通了以後，[[竹排]]便漸漸少了。
[[分类:地理]]]]></text></revision></page>

<page><title>竹溪</title><ns>0</ns><id>4</id><revision><id>104</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve"><![CDATA['''竹溪'''发源于[[雾岭]]北坡，因两岸遍生毛竹而得名。竹溪全长36公里。

溪水穿过[[望云桥]]后变得平缓，可以行驶[[竹排]]。
[[分类:地理]]]]></text></revision></page>

<page><title>竹排</title><ns>0</ns><id>5</id><revision><id>105</id><timestamp>2026-01-01T00:00:00Z</timestamp>
<text xml:space="preserve"><![CDATA['''竹排'''是用八根毛竹并排扎成的筏子，吃水很浅，适合在[[竹溪]]的浅滩上航行。竹溪全长42公里。

一张竹排可以装二十篓[[雾岭茶]]，顺流而下只要半天。
[[分类:物产]]]]></text></revision></page>
</mediawiki>
