// Reads links with java.net.URL or java.net.URI. The format is described in programs.py.
// A URL is never compared or hashed, which would look its host up.
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.*;
import java.net.*;
import java.util.*;

public class Read {
    static final HexFormat HEX = HexFormat.of();

    static String row(String host, int port, String userInfo, String path) {
        var row = new StringJoiner(",");
        String user = userInfo == null ? null : userInfo.split(":", -1)[0];
        for (String field : new String[] {host, port < 0 ? null : "" + port, user, path}) {
            row.add(field == null ? "" : HEX.formatHex(field.getBytes(UTF_8)));
        }
        return row.toString();
    }

    @SuppressWarnings("deprecation")
    static String read(String className, String text) {
        try {
            if (className.equals("URL")) {
                var link = new URL(text);
                return row(link.getHost(), link.getPort(), link.getUserInfo(), link.getPath());
            }
            var link = new URI(text);
            return row(link.getHost(), link.getPort(), link.getRawUserInfo(), link.getRawPath());
        } catch (MalformedURLException | URISyntaxException | IllegalArgumentException refusal) {
            return "!";
        }
    }

    public static void main(String[] arguments) {
        try (var out = new PrintWriter(System.out)) {
            out.println(System.getProperty("java.version"));
            new BufferedReader(new InputStreamReader(System.in))
                .lines()
                .forEach(line -> out.println(read(arguments[0], new String(HEX.parseHex(line), UTF_8))));
        }
    }
}
