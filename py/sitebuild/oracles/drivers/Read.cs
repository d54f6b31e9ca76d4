// Reads links with System.Uri. The format is described in programs.py.
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.Remoting.Metadata.W3cXsd2001;
using System.Text;

class Read {
    static string Row(string text) {
        try {
            var link = new Uri(text);
            var port = link.IsDefaultPort ? "" : link.Port.ToString();
            var fields = new[] { link.Host, port, link.UserInfo.Split(':')[0], link.AbsolutePath };
            return string.Join(",", fields.Select(field => new SoapHexBinary(Encoding.UTF8.GetBytes(field))));
        } catch (SystemException) {
            // Mostly UriFormatException. Any other stops a caller just as well.
            return "!";
        }
    }

    static void Main() {
        var name = Type.GetType("Mono.Runtime").GetMethod("GetDisplayName", BindingFlags.NonPublic | BindingFlags.Static);
        using (var output = new StreamWriter(Console.OpenStandardOutput()) { AutoFlush = true }) {
            output.WriteLine(((string)name.Invoke(null, null)).Split(' ')[0]);
            for (string line; (line = Console.ReadLine()) != null;) {
                output.WriteLine(Row(Encoding.UTF8.GetString(SoapHexBinary.Parse(line).Value)));
            }
        }
    }
}
