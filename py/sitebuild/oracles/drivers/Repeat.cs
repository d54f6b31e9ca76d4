// What System.Web's Request.QueryString gives for ?a=first&a=last.
class Repeat {
    static void Main() {
        var request = new System.Web.HttpRequest("", "http://a.example/", "a=first&a=last");
        System.Console.WriteLine(request.QueryString["a"]);
    }
}
