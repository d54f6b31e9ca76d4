// What Tomcat's parameters, which getParameter() asks, give for ?a=first&a=last.
import org.apache.tomcat.util.http.Parameters;

public class Repeat {
    public static void main(String[] arguments) {
        var parameters = new Parameters();
        byte[] query = "a=first&a=last".getBytes();
        parameters.processParameters(query, 0, query.length);
        System.out.println(parameters.getParameter("a"));
    }
}
