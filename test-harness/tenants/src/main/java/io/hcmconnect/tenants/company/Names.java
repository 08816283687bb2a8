package io.hcmconnect.tenants.company;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Names by script, each with the ASCII form that user names and email addresses take. */
final class Names {
    record Name(String written, String ascii) {}

    /** Given names alternate: female at even positions, male at odd ones. */
    record Tradition(List<Name> given, List<Name> family) {}

    static final List<Tradition> TRADITIONS = List.of(
            tradition(
                    "Olivia|James|Siobhán=siobhan|Liam|Mary-Jane|D'Andre|Grace|Noah",
                    "O'Brien|Smith|King, Jr.|Walker|Nguyen|Taylor-Reid|Okafor|Bennett"),
            tradition(
                    "Amelia|Henry|Chloe|Marcus|Priya|Daniel|Hannah|Owen",
                    "Carter|Patel|Brooks|Kim|Foster|Reyes|Hughes|Null"),
            tradition(
                    "Zoë=zoe|Jürgen=juergen|Anna|Søren=soren|Małgorzata=malgorzata|Lukas",
                    "Müller=mueller|Weiß=weiss|van der Berg|Dvořák=dvorak|Yılmaz=yilmaz|Schneider"),
            tradition(
                    "María José=mariajose|João=joao|Inês=ines|Andrés=andres",
                    "García=garcia|Gonçalves=goncalves|Muñoz=munoz|da Silva|D'Ávila=davila"),
            tradition("さくら=sakura|太郎=taro|美咲=misaki|健=ken", "佐藤=sato|鈴木=suzuki|𠮷田=yoshida|高橋=takahashi"),
            tradition("अनन्या=ananya|अर्जुन=arjun|दीपिका=deepika|राहुल=rahul", "शर्मा=sharma|गुप्ता=gupta|वर्मा=verma"),
            tradition("Олена=olena|Дмитро=dmytro|Ірина=iryna|Тарас=taras", "Коваленко=kovalenko|Бондар=bondar"),
            tradition("ليلى=layla|عمر=omar|مريم=maryam|يوسف=yusuf", "حداد=haddad|منصور=mansour|الخطيب=alkhatib"));

    private Names() {}

    private static Tradition tradition(String given, String family) {
        return new Tradition(names(given), names(family));
    }

    private static List<Name> names(String list) {
        return Arrays.stream(list.split("\\|"))
                .map(entry -> entry.split("="))
                .map(forms -> new Name(
                        forms[0],
                        forms[forms.length - 1].toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "")))
                .toList();
    }
}
