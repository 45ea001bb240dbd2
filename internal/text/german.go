package text

import "sync"

// In German the plain duty is "muss", so it takes the place of "shall". "darf"
// mostly forbids ("darf nicht", "darf nur") and binds as "must" does.
var germanLists = sync.OnceValue(func() map[string]entry {
	return buildLists(map[Modal]string{
		Shall:  "muss müssen muß muessen",
		Must:   "darf dürfen duerfen",
		Should: "soll sollen sollte sollten",
		May:    "kann können koennen",
		Would:  "könnte könnten würde würden müsste müssten dürfte dürften",
	}, map[Cue]string{
		Stop: `der die das den dem des ein eine einer eines einem einen dies diese dieser dieses diesem diesen es sie er wir ihr ihre
			sich von vom in im an am auf aus bei beim mit nach zu zum zur für über unter durch als und oder aber auch so sowie dass
			ist sind war waren sein wird werden wurde wurden hat haben alle jede jeder jedes`,
		Negation: "nicht kein keine keinen keiner keinem keines nie niemals weder ohne",
		Trigger: `hinweis hinweise anmerkung anmerkungen begründung kommentar bemerkung erläuterung beispiel beispiele
			hintergrund info information tipp`,
		Unit: units + ` sekunde sekunden millisekunden minute minuten stunde stunden std tag tage tagen woche wochen monat monate
			monaten jahr jahre jahren meter metern grad prozent volt watt`,
		Conditional: "wenn falls sofern sobald solange soweit nachdem bevor",
		Subordinate: "dass weil obwohl damit ob welche welcher welches wobei sodass indem",
		Be:          "ist sind war waren sein sei seien",
		Have:        "hat haben hatte hatten",
		Passive:     "wird werden wurde wurden worden",
		To:          "zu",
		Obliged:     "erforderlich verpflichtet zwingend verboten unzulässig zulässig empfohlen optional verantwortlich gefordert vorgeschrieben",
		Following:   "folgende folgenden folgendes folgender folgt nachfolgend nachfolgende nachfolgenden",
		Example:     "beispiel beispiele beispielsweise bspw etwa beispielhaft",
		Reference:   "siehe abbildung abb tabelle abschnitt kapitel anhang anlage dokument seite beschrieben beschreibt zeigt dargestellt vgl",
		Person:      "wir uns unser unsere unseren unserer ich man ihnen",
		Pointer:     "dies diese dieser dieses es dabei dadurch hierbei dazu hierzu so",
		Hedge:       "typischerweise oft häufig üblicherweise meist meistens manchmal derzeit bisher jedoch viele einige möglicherweise eventuell",
		Reason:      "weil daher deshalb somit deswegen denn da grund zweck ziel",
		Limit:       "maximal minimal mindestens höchstens spätestens innerhalb überschreiten nur stets immer jederzeit ausschließlich",
		Joiner:      "und oder sowie",
		Normative:   "anforderung anforderungen normativ normative vorgaben kriterien regeln pflichten musskriterien funktionale",
		Informative: `einleitung einführung überblick übersicht geltungsbereich anwendungsbereich zweck ziel ziele zielsetzung hintergrund
			referenzen verweise verweisungen glossar begriffe definitionen abkürzungen beispiel beispiele begründung hinweise erläuterungen informativ
			historie änderungen änderungshistorie inhalt vorwort literatur quellen motivation zusammenfassung ausgangslage ausgangssituation`,
		Attribute: "priorität status quelle verifikation nachweis autor version datum id name titel kategorie typ",
	})
})
